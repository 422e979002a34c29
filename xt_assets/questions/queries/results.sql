-- Every match of every source.
select league, season, source, match_id, kickoff, columns('^(home|away)_(team_id|team|goals)$'), flag
from matches
inner join coverage using (league, season)
union all
select league, season, source, match_id, kickoff, columns('^(home|away)_(team_id|team|goals)$'), flag
from contexg_matches
anti join coverage using (league, season, source)
