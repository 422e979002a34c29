select match_id, team_id, team, is_home, goals from team_matches where {{ chosen() }} and has_events = $has_events
