with players as (
    select * from {{ ref('player_seasons') }}
),

metrics as (
    select * from {{ ref('player_metrics') }} where metric like '%per90'
),

-- A tie counts half, so that a metric on which all goalkeepers have nothing puts them all at 50.
placed as (
    select
        *,
        count(*) filter (is_qualified) over peers as peers,
        count(*) filter (is_qualified) over (peers order by value) as at_or_below,
        count(*) filter (is_qualified) over (partition by season, ranked_with, position, metric, value) as level
    from metrics
    inner join players using (league, season, ranked_with, player_id)
    window peers as (partition by season, ranked_with, position, metric)
)

select
    league,
    season,
    ranked_with,
    player_id,
    player,
    team,
    position,
    minutes,
    is_qualified,
    metric,
    value,
    low,
    high,
    case
        when is_qualified and position is not null then 100 * (at_or_below - level / 2) / peers
    end as percentile,
    peers::integer as peers,
    matrix_id
from placed
order by season, player_id, ranked_with, metric
