with spells as (
    select * from {{ ref('stg_player_spells') }}
),

players as (
    select * from {{ ref('player_seasons') }}
),

ratings as (
    select * from {{ source('lake', 'rating_sums') }} where is_ranked
),

-- That model makes the macro for intervals.
-- depends_on: {{ ref('rating_intervals') }}
rates as (
    select
        season,
        ranked_with,
        player_id,
        metric,
        min(matrix_id) as matrix_id,
        sum(total) as amount,
        90 / sum(minutes) * if(metric like 'possession_adjusted%', sum(all_touches) / nullif(sum(team_touches), 0), 1)
            as per90,
        interval_of_sums(matches, minutes, total, minutes_squared, total_squared, total_by_minutes, lump, noise) as ends
    from ratings
    inner join (select league, season, team_id, player_id, ranked_with from spells) using (league, season, team_id, player_id)
    group by season, ranked_with, player_id, metric
)

select
    league,
    season,
    ranked_with,
    player_id,
    if(is_total, replace(metric, '_per90', ''), metric) as metric,
    -- Rounded, so that the order in which sums were taken cannot break a tie.
    round(amount * if(is_total, 1, per90), 11) as value,
    round(ends.low * if(is_total, 1, per90), 11) as low,
    round(ends.high * if(is_total, 1, per90), 11) as high,
    matrix_id
from rates
inner join players using (season, ranked_with, player_id)
cross join (values (false), (true)) as kinds (is_total)
where per90 is not null and not (is_total and metric = 'possession_adjusted_xt_per90')
