-- Without events, only the players' shots are known.
select
    match_id,
    team_id,
    any_value(team) as team,
    player_id,
    any_value(player) as player,
    count(*) filter (result = 'goal')::integer as goals,
    count(*)::integer as shots,
    sum(xg) as xg,
    false as is_keeper,
    null::integer as assists,
    null::double as minutes,
    null::double as xa,
    null::double as xt,
    null::double as goals_added
from all_shots
where league = $league and season = $season and source = $source and result <> 'own_goal' and player_id is not null
group by match_id, team_id, player_id
