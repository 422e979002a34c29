select profiles.*, age, is_age_exact, previous_season, change, exceeds_noise
from player_profiles as profiles
inner join player_seasons using (season, ranked_with, player_id)
inner join metrics using (metric)
left join player_changes using (season, ranked_with, player_id, metric)
where player_id = $player_id and list_contains(string_split($keys, ','), season || ranked_with)
order by season, ranked_with, place
