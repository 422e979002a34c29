-- Every player and team in each season, to be found by name. Those who played most come first.
select 'player' as kind, player_id as id, player as name, team as club, role, league, season, minutes
from player_seasons
union all by name
select 'team' as kind, team_id as id, team as name, league, season, minutes
from team_ratings
union all by name
-- Understat's ids are its own.
select 'team' as kind, team_id as id, team as name, league, season, source, 90 * matches as minutes
from contexg_teams
anti join coverage using (league, season)
order by minutes desc, kind, id, season, league
