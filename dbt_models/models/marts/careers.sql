with players as (
    select * from {{ ref('player_seasons') }}
),

threat as (
    select * from {{ ref('player_metrics') }} where metric = 'xt'
),

careers as (
    select
        player_id,
        last(player order by season, ranked_with) as player,
        min(season) as first_season,
        max(season) as last_season,
        sum(matches)::integer as matches,
        sum(minutes) as minutes,
        sum(value) as xt,
        min(matrix_id) as matrix_id
    from players
    inner join threat using (season, ranked_with, player_id)
    group by player_id
)

select player_id, player, first_season, last_season, matches, minutes, xt, 90 * xt / minutes as xt_per90, matrix_id
from careers
order by player_id
