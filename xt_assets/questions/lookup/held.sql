with used as (
    select league, season, source, count(*) as matches_used, min(kickoff)::date as first_day, max(kickoff)::date as last_day
    from ({{ used() }})
    group by all
)

select
    league,
    season,
    credit,
    matches_used,
    matches_held,
    matches_expected,
    first_day,
    last_day,
    coalesce(followed_teams, []) as followed_teams,
    has_events
from used
inner join ({{ sources_held() }}) using (league, season, source)
order by season, league
