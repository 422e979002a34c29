-- Where each of a league-season's matches stands in its schedule.
select match_id, round, home_shoot_out, away_shoot_out, is_moved as is_rearranged, has_extra_time, stage, group_name
from staging.schedule
where league = $league and season = $season and has_events = $has_events
