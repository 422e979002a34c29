-- The moves and shots of each team's three best possessions. A lone shot is no chain.
with best as (
    select
        match_id,
        possession_no,
        team_id,
        row_number() over (
            partition by match_id, team_id
            order by open_play_xg desc nulls last, xt desc nulls last, possession_no
        ) as place,
        round(open_play_xg, 6) as xg_chain
    from possession_chains
    where match_id in (select match_id from gains) and passes >= 2
    qualify place <= 3
)

select
    match_id as part,
    best.* exclude (match_id, team_id),
    if(is_home, 'home', 'away') as side,
    action_no,
    period,
    seconds,
    player_id,
    player,
    type,
    success,
    is_cross,
    restart,
    round(columns('^(start|end)_[xy]$'), 2),
    round(actions.xt, 6) as xt,
    round(xg, 6) as xg
from best
inner join actions using (match_id, possession_no, team_id)
left join appearances using (match_id, team_id, player_id)
where type in ('pass', 'carry', 'take_on', 'shot') and start_x is not null and start_y is not null
