with spells as (
    select *, (league, season) as pool from {{ ref('stg_player_spells') }} where {{ is_replaced() }}
),

spell_sums as (
    select *, (league, season) as pool from {{ ref('stg_spell_sums') }} where {{ is_replaced() }}
),

played as ({{ played() }}),

combined as ({{ combined() }}),

rated as (
    select *, minutes > min_minutes as is_qualified
    from combined
    inner join played using (pool, player_id)
    inner join {{ ref('coverage') }} using (league, season)
    semi join {{ source('lake', 'metrics') }} using (metric)
)

select
    league,
    season,
    metric,
    if(is_qualified, rank() over (partition by pool, metric, is_qualified order by value desc), null)::integer as rank,
    player_id,
    team,
    matches,
    minutes,
    value,
    low,
    high,
    min_minutes,
    matrix_id
from rated
