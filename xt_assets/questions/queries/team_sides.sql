-- Each match of a league-season twice, once from each team's side.
select match_id, kickoff, minutes, flag, side.*
from matches, lateral (
    values
    (home_team_id, home_team, away_team_id, away_team, true, home_goals, away_goals),
    (away_team_id, away_team, home_team_id, home_team, false, away_goals, home_goals)
) as side (team_id, team, opponent_id, opponent, is_home, goals, goals_against)
where league = $league and season = $season
