-- Every league-season with a result or a fixture, once for each source that has it.
with listed as (
    select league, season, has_events, coalesce(max(kickoff) filter (home_goals is not null), '1900-01-01') as last_held
    from staging.schedule
    group by all
)

select league, season, source, credit, is_tournament, has_events, matches_held, matches_expected, listed.last_held
from ({{ sources_held() }})
inner join listed using (league, season, has_events)
