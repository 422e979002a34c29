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
    inner join {{ ref('coverage') }} using (league, season, ranked_with)
    inner join (select metric, ranks_keepers_apart from {{ source('lake', 'metrics') }}) using (metric)
    left join (select season, ranked_with, player_id, role from {{ ref('player_seasons') }})
        using (season, ranked_with, player_id)
)

select
    league,
    season,
    metric,
    {{ rank_among('pool') }} as rank,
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
