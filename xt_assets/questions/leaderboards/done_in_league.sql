-- What `done_as_asked` gives for a whole season of one league, ready made.
select league, season, ranked_with, player_id, team, matches, minutes, value, low, high, matrix_id
from player_league_metrics
inner join coverage using (league, season)
where season = $season and metric = $metric and league = $leagues
