from understat_matches where match_id in (select match_id from ({{ match_pages() }}) where not has_events)
