-- Every league-season of every source, with the bars for being ranked in it.
with teams as (
    select source, league, season, matches from team_ratings inner join coverage using (league, season)
    union all
    select source, league, season, matches from contexg_teams
),

busiest as (select source, league, season, max(matches) as most_matches from teams group by all)

select
    league,
    season,
    source,
    credit,
    is_tournament,
    has_events,
    min_minutes,
    -- A rate from a handful of passes is noise. It takes 100 in a whole season, and less in step with the minutes.
    round(min_minutes / 9)::integer as min_passes,
    coalesce(most_matches, 0) as most_matches
from ({{ sources_held() }})
left join busiest using (source, league, season)
where matches_held > 0
