select *
from ({{ compare_players() }})
inner join (select * exclude (league, role, minutes) from ({{ placed_standings() }})) using (season, ranked_with, player_id)
inner join (select metric, place from metrics) using (metric)
