{{ config(pre_hook="{{ create_interval_macros() }}") }}

with spell_sums as (
    select *, {'league': league, 'season': season, 'team_id': team_id, 'matrix_id': matrix_id, 'is_ranked': is_ranked} as pool
    from {{ source('lake', 'rating_sums') }}
    where {{ is_replaced() }}
),

combined as ({{ combined() }})

select pool.league, pool.season, pool.team_id, player_id, matrix_id, pool.is_ranked, metric, value, low, high
from combined
where metric like '%per90' or metric in (select metric from spell_sums where min_attempts > 0)
order by all
