-- A condition: a league-season's matches, or only some of them.
league = $league and season = $season and ($match_ids::bigint[] is null or list_contains($match_ids::bigint[], match_id))
