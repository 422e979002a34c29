select ranking as part, league, team_id, third, passes, completed, round(expected_completed, 4) as expected_completed
from team_passing_ratings
inner join ({{ rankings() }}) using (league, season)
