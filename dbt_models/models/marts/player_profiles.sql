with standings as (
    select *
    from {{ ref('player_metrics') }}
    inner join {{ ref('player_seasons') }} using (league, season, ranked_with, player_id)
    inner join {{ source('lake', 'metrics') }} using (metric)
    where (metric like '%per90' or min_attempts > 0) and {{ is_replaced() }}
),

placed as ({{ placed() }})

select
    league,
    season,
    ranked_with,
    player_id,
    player,
    team,
    position,
    role,
    minutes,
    is_qualified,
    metric,
    value,
    low,
    high,
    percentile,
    peers,
    matrix_id
from placed
order by season, player_id, ranked_with, metric
