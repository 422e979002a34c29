with per_match as (
    select
        team,
        league,
        season,
        source,
        matches,
        (contexg_for - contexg_against) / matches as contexg_difference,
        contexg_for / matches as contexg_for_per_match,
        contexg_against / matches as contexg_against_per_match,
        (xg_for - xg_against) / matches as xg_difference
    from contexg_teams
    where
        source = $source
        and season = $season
        and list_contains($leagues, league)
        and matches >= $fewest
),

measured as (
    select
        *,
        case $metric
            when 'contexg_for' then contexg_for_per_match
            when 'contexg_against' then contexg_against_per_match
            else contexg_difference
        end as value
    from per_match
)

select
    rank() over (order by if($metric = 'contexg_against', value, -value)) as rank,
    team,
    league,
    season,
    matches,
    value,
    contexg_for_per_match as contexg_for,
    contexg_against_per_match as contexg_against,
    xg_difference
from measured
order by rank, team
limit $limit
