-- Each team's three who added most and three who cost most, the part that did most of it, and the action behind that.
with played as materialized ({{ named_actions() }}),

ranked as (
    select *, sign(goals_added) as way
    from player_match_ratings
    where {{ chosen() }} and goals_added <> 0
    qualify row_number() over (partition by match_id, team_id, sign(goals_added) order by abs(goals_added) desc, player_id) <= 3
),

parts as (
    select distinct on (match_id, player_id) match_id, player_id, way, replace(part, '_added', '') as part, part_added
    from ranked
    unpivot (part_added for part in ({{ parts() }}))
    order by match_id, player_id, way * part_added desc, part
),

deeds as (
    select
        match_id,
        player_id,
        goals_added_part as part,
        action_no,
        minute,
        case
            when type = 'shot' then printf('%s (xG %.2f)', if(success, 'goal', 'shot'), coalesce(xg, 0))
            when type = 'pass' and success then pass || coalesce(' to ' || receiver, '')
            when type in ('pass', 'take_on', 'claim') and not success then 'failed ' || if(type = 'pass', pass, deed)
            else deed
        end as action,
        goals_added as action_added
    from (
        select
            *,
            replace(coalesce(restart, if(is_cross, 'cross', type)), '_', '-') as pass,
            replace(replace(coalesce(keeper_action, type), '_', ' '), 'take on', 'take-on') as deed
        from played
    )

    union all
    select
        match_id, receiver_id, 'receiving', action_no, minute,
        if(is_cross, 'cross', 'pass') || coalesce(' from ' || player, ''), goals_added
    from played
    where type = 'pass' and receiver_id is not null

    union all
    select
        played.match_id, keeper.player_id, 'goalkeeping', action_no, minute,
        printf('conceded to %s (post-shot xG %.2f)', coalesce(played.player, team), psxg), psxg - 1
    from played
    inner join (select * exclude (player) from ({{ match_squads() }})) as keeper
        on keeper.match_id = played.match_id and keeper.team_id <> played.team_id
        and match_second between on_second and off_second
    where type = 'shot' and success and psxg is not null
),

-- A trifle explains nothing. Most of what a defender costs is a share of the opponents' gains.
behind as (
    select distinct on (match_id, player_id) match_id, player_id, minute, action, action_added
    from parts
    inner join deeds using (match_id, player_id, part)
    where way * action_added > abs(part_added) / if(part = 'defending' and way < 0, 3, 10)
    order by match_id, player_id, way * action_added desc, action_no
)

select
    match_id,
    team_id,
    side.team,
    if(way > 0, 'added', 'cost') as verdict,
    player_id,
    player,
    minutes,
    goals_added,
    part,
    part_added,
    if(is_red_card, off_minute, minute) as minute,
    coalesce(
        if(is_red_card, 'sent off', action),
        if(part = 'defending' and way < 0, 'a share of what opponents gained nearby', 'no single action')
    ) as action,
    if(is_red_card, null, action_added) as action_added,
    ranked.goals::integer as goals,
    finishing,
    case when way < 0 and ranked.goals > 0 then printf(
        'scored, but a shot counts only its xG: %+.2f with finishing', goals_added + coalesce(finishing, 0)
    ) end as note
from ranked
inner join ({{ sides() }}) as side using (match_id, team_id)
inner join parts using (match_id, player_id, way)
inner join (select match_id, player_id, sent_off, off_minute from ({{ match_squads() }})) using (match_id, player_id)
left join behind using (match_id, player_id)
cross join lateral (select sent_off and part = 'defending' and way < 0 as is_red_card)
order by match_id, is_home desc, way desc, abs(goals_added) desc, player_id
