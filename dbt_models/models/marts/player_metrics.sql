with spell_sums as (
    select *, (season, ranked_with) as pool from {{ ref('stg_spell_sums') }} where {{ is_replaced() }}
),

players as (
    select league, season, ranked_with, player_id, (season, ranked_with) as pool from {{ ref('player_seasons') }}
),

combined as ({{ combined() }})

select league, season, ranked_with, player_id, metric, value, low, high, matrix_id
from combined
inner join players using (pool, player_id)
semi join {{ source('lake', 'metrics') }} using (metric)
