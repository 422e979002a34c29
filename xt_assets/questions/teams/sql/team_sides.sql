-- Each match of a league-season twice, once from each team's side.
select
    match_id,
    kickoff,
    round,
    minutes,
    flag,
    unnest([true, false]) as is_home,
    unnest([home_team_id, away_team_id]) as team_id,
    unnest([home_team, away_team]) as team,
    unnest([away_team_id, home_team_id]) as opponent_id,
    unnest([away_team, home_team]) as opponent,
    unnest([home_goals, away_goals]) as goals,
    unnest([away_goals, home_goals]) as goals_against
from {{ among() }}
where league = $league and season = $season
