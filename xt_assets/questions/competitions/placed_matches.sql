-- Where each of a league-season's matches stands in its schedule.
select match_id, round
from staging.schedule
where league = $league and season = $season and has_events = $has_events
