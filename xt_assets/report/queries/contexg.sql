select ranking as part, source, league, team, matches, round(columns('^(goals|xg|contexg)_(for|against)$') / matches, 6)
from contexg_teams
inner join ({{ all_held() }}) using (source, league, season)
