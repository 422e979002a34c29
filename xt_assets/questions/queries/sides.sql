select team_id, team, is_home, goals
from matches, lateral (
    values (home_team_id, home_team, true, home_goals), (away_team_id, away_team, false, away_goals)
) as side (team_id, team, is_home, goals)
where match_id = $match_id
