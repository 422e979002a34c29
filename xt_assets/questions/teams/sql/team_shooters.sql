-- Those who shot, for a source whose line-ups are not always held.
select
    span,
    team_id,
    player_id,
    min(player) as player,
    count(*) as shots,
    count(*) filter (result = 'goal') as goals,
    sum(shots.xg) as xg,
    coalesce(sum(shots.xg) filter (situation = 'set_piece'), 0) as set_piece_xg
from all_shots as shots
inner join ({{ team_spans() }}) using (match_id, team_id)
where league = $league and season = $season and source = $source and result <> 'own_goal'
group by all
order by round(sum(shots.xg), 9) desc, player_id
