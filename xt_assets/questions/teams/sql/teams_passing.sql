select league, team_id, third, passes, completed, expected_completed
from team_passing_ratings
where season = $season and list_contains($leagues, league)
order by league, team_id, third
