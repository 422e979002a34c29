-- A league-season's matches from one source: those that are held, and the others on its fixture list.
select * exclude (league, season, has_events)
from staging.schedule
where league = $league and season = $season and has_events = $has_events
order by kickoff, round, match_id
