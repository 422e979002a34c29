select match_id, home_team_id as team_id, home_team as team, true as is_home, home_goals as goals
from ({{ match_rows() }})
union all
select match_id, away_team_id, away_team, false, away_goals
from ({{ match_rows() }})
