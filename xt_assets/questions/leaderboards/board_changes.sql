with rated as (
    select season, ranked_with, player_id, ratings.* from ratings inner join lines using (line)
)

select changes.* exclude (season, ranked_with, player_id, previous_team, value), previous_minutes
from ({{ top_change() }}) as changes
inner join player_changes using (season, ranked_with, player_id, metric)
where season = $season
