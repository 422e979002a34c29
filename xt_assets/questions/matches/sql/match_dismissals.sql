select * exclude (league, season, source, has_events)
from staging.all_dismissals
where {{ chosen() }} and has_events = $has_events
