select * exclude (league, season, source, has_events)
from all_shots
where {{ chosen() }} and has_events = $has_events
order by match_id, action_no
