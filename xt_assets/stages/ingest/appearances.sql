-- Minutes run from kick-off or coming on, to going off, a dismissal or the final whistle. With rolling
-- substitutions a player may come back, and the time in between is a break.
with dismissals as (
    select match_id, player_id, min(match_second) as dismissed from changes where type = 'dismissal' group by all
),

-- A provider may repeat a substitution, so only those count that take a player over the touchline.
crossings as (
    select match_id, player_id, type, match_second, event_no
    from changes
    inner join lineups using (match_id, player_id)
    where type <> 'dismissal'
    qualify type <> lag(type, 1, if(started, 'substitution_on', 'substitution_off')) over (
        partition by match_id, player_id order by match_second, event_no
    )
),

changes_by_player as (
    select
        match_id,
        player_id,
        min(match_second) filter (type = 'substitution_on') as came_on,
        if(arg_max(type, (match_second, event_no)) = 'substitution_off', max(match_second), null) as went_off,
        list(match_second order by match_second) as crossed
    from crossings
    group by all
),

-- A team's nth player on replaces its nth player off.
numbered as (
    select *, row_number() over (partition by match_id, team_id, type order by event_no) as nth
    from changes
),

replacements as (
    select arriving.match_id, arriving.player_id, arg_min(leaving.player_id, arriving.nth) as replaced_id
    from numbered as arriving
    inner join numbered as leaving using (match_id, team_id, nth)
    where arriving.type = 'substitution_on' and leaving.type = 'substitution_off'
    group by all
),

starts as (
    select player_id, position, side, count(*) as here, sum(count(*)) over (partition by player_id, position) as in_position
    from lineups
    where started and position is not null
    group by player_id, position, side
),

usual as (
    select distinct on (player_id) player_id, position, side
    from starts
    order by player_id, in_position desc, position, here desc, side
),

spells as (
    select
        lineups.*,
        replaced_id,
        not started and player_id in (select player_id from handling where player_id is not null) as handles_ball,
        if(started, 0, came_on) as on_second,
        greatest(on_second, least(went_off, dismissed, lengths.seconds)) as off_second,
        coalesce(crossed[if(started, 1, 2):if(went_off is null, -1, -2)], []) as between_spells,
        -- Cards also go to the bench, where they cost the team no player.
        coalesce(dismissed >= on_second and dismissed < coalesce(went_off, 'infinity'), false) as sent_off
    from lineups
    inner join lengths using (match_id)
    left join changes_by_player using (match_id, player_id)
    left join dismissals using (match_id, player_id)
    left join replacements using (match_id, player_id)
    where started or came_on is not null
)

select
    spells.* exclude (position, side, replaced_id, handles_ball, between_spells),
    -- After a red card, a reserve keeper replaces an outfielder.
    coalesce(
        spells.position, usual.position, if(handles_ball, 'goalkeeper', null), replaced.position, replaced_usual.position
    ) as position,
    case
        when spells.position is not null then spells.side
        when usual.position is not null then usual.side
        when handles_ball then 'centre'
        else replaced.side
    end as side,
    list_transform(between_spells, lambda second: least(second, spells.off_second)) as breaks,
    (
        spells.off_second - spells.on_second
        + coalesce(list_sum(list_transform(breaks, lambda second, nth: if(nth % 2 = 1, second, -second))), 0)
    ) / 60 as minutes
from spells
left join usual using (player_id)
left join lineups as replaced on replaced.match_id = spells.match_id and replaced.player_id = spells.replaced_id
left join usual as replaced_usual on replaced_usual.player_id = spells.replaced_id
