-- Each source's matches that have a result. Understat does not say how long one lasted.
select matches.*, source, true as has_events, match_id::varchar as page_id
from matches, holdings
union all by name
select
    *,
    'understat' as source,
    false as has_events,
    true as is_home_known,
    90.0 as minutes,
    false as has_extra_time,
    if(has_shots, 'understat-' || match_id, null) as page_id
from understat_matches
where is_played and home_goals is not null
