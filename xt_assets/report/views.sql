-- Every league-season of every source. `ranking` names those that are ranked together.
create or replace temporary view held as
select
    if(is_tournament, league || '-' || season, season) as ranking,
    league,
    season,
    source,
    credit,
    is_tournament,
    matches_held,
    matches_expected,
    min_minutes,
    has_events
from (
    select *, true as has_events from coverage
    union all by name
    select *, false as has_events from staging.understat_holdings
)
where matches_held > 0;

create or replace temporary view rankings as
select league, season, ranking from held where has_events
