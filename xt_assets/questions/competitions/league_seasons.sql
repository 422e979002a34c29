-- Every league-season with a result, once for each source that has it.
select league, season, source, credit, is_tournament, has_events, matches_held, matches_expected, played.last_held
from ({{ sources_held() }})
inner join (select league, season, source, max(kickoff) as last_held from all_matches group by all) as played
    using (league, season, source)
