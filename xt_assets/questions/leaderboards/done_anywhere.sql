-- What `done_as_asked` gives for a whole season of all leagues, ready made.
select league, season, ranked_with, player_id, team, matches, minutes, value, low, high, matrix_id
from player_metrics
inner join player_seasons using (league, season, ranked_with, player_id)
where season = $season and metric = $metric and league in (select league from ({{ scope() }}))
