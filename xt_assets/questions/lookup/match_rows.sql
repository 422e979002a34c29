from all_matches where {{ chosen() }} and has_events = $has_events and page_id is not null
