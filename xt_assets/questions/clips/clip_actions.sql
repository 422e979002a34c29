select match_id, kickoff, action_no, action_no as last_action_no, '' as label, value from ({{ clip_candidates() }})
