with players as (
    select * from {{ ref('player_seasons') }} where is_qualified
),

metrics as (
    select * from {{ ref('player_metrics') }}
)

select
    league,
    season,
    metric,
    (rank() over (partition by season, ranked_with, metric order by value desc))::integer as rank,
    (rank() over (partition by season, league, metric order by value desc))::integer as league_rank,
    player_id,
    player,
    team,
    position,
    minutes,
    value,
    low,
    high,
    min_minutes,
    matrix_id
from metrics
inner join players using (league, season, ranked_with, player_id)
order by season, metric, rank, player_id
