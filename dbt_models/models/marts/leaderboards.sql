with players as (
    select * from {{ ref('player_seasons') }} where is_qualified
),

metrics as (
    select *
    from {{ ref('player_metrics') }}
    inner join (select metric, ranks_keepers_apart from {{ source('lake', 'metrics') }}) using (metric)
    where {{ is_replaced() }}
),

in_league as (
    select league, season, metric, player_id, rank as league_rank
    from {{ ref('player_league_metrics') }}
    where {{ is_replaced() }}
)

select
    league,
    season,
    metric,
    {{ rank_among('season, ranked_with') }} as rank,
    league_rank,
    player_id,
    player,
    team,
    position,
    role,
    minutes,
    value,
    low,
    high,
    min_minutes,
    matrix_id
from metrics
inner join players using (league, season, ranked_with, player_id)
left join in_league using (league, season, metric, player_id)
order by season, metric, rank, player_id
