-- What moves a line or is marked on one. `gains` has what each action adds to the rating `xt`.
with starts as (
    select match_id, period, min(match_second - seconds) as start from gains group by all
),

moments as (
    select match_id, match_second, 'gain' as kind, team_id, null as player_id, gain as amount
    from gains
    where gain > 0
    union all
    select
        match_id,
        match_second,
        case when type = 'own_goal' then type when success then 'goal' else 'shot' end,
        team_id,
        player_id,
        xg
    from actions
    where match_id in (select match_id from starts) and type in ('shot', 'own_goal')
    union all
    select match_id, off_second, 'dismissal', team_id, player_id, null
    from appearances
    where match_id in (select match_id from starts) and sent_off
    union all
    select match_id, start, 'start', null, null, null from starts
    union all
    select match_id, 60 * minutes, 'end', null, null, null from matches semi join starts using (match_id)
)

select
    moments.match_id as part,
    round(match_second, 2) as second,
    period,
    round(match_second - start, 2) as seconds,
    kind,
    if((moments.team_id = home_team_id) = (kind <> 'own_goal'), 'home', 'away') as side,
    player,
    round(amount, 7) as amount
from moments
asof inner join starts on moments.match_id = starts.match_id and match_second >= start - 0.001
inner join matches on moments.match_id = matches.match_id
left join appearances on (moments.match_id, moments.player_id) = (appearances.match_id, appearances.player_id)
