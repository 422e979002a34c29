-- The matches that have a page, `match-<page_id>.html`: all with events, and Understat's where its shots are held.
select league, season, source, match_id, match_id::varchar as page_id, true as has_events
from matches
inner join coverage using (league, season)
union all
select league, season, 'understat', match_id, 'understat-' || match_id, false
from understat_matches
where is_played and has_shots
