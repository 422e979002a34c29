select match_id, stretch, unnest(range(first_no, last_no + 1))::integer as action_no from ({{ stretches() }})
