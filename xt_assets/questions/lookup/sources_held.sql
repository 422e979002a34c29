-- How much of each league-season is held, once for each source that has it.
select *, true as has_events from coverage
union all by name
select *, false as has_events from staging.understat_holdings
