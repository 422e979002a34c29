-- Every league-season with a result, once for each source that has it.
select league, season, source, credit, is_tournament, has_events, matches_held, matches_expected, last_held
from (
    select *, true as has_events from coverage
    union all by name
    select *, false as has_events
    from staging.understat_holdings
    inner join (
        select league, season, max(kickoff) as last_held from understat_matches where home_goals is not null group by all
    ) using (league, season)
)
where matches_held > 0
