-- Per match.
select
    source,
    league,
    team_id,
    team,
    matches,
    columns('^(goals|xg|contexg)_(for|against)$') / matches,
    (contexg_for - contexg_against) / matches as contexg_difference,
    (xg_for - xg_against) / matches as xg_difference,
    (goals_for - goals_against) / matches as goal_difference
from contexg_teams
where season = $season and list_contains($leagues, league)
order by source, league, team_id
