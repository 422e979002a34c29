from team_matches where league = $league and season = $season and has_events = $has_events
