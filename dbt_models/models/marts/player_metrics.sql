with spells as (
    select * from {{ ref('stg_player_spells') }}
),

players as (
    select * from {{ ref('player_seasons') }}
),

ratings as (
    select * from {{ source('lake', 'rating_intervals') }} where is_ranked
),

-- A player's spells at different teams are independent, so their errors add as squares.
-- A spell too short for an interval counts as wholly uncertain.
rates as (
    select
        season,
        ranked_with,
        player_id,
        metric,
        min(matrix_id) as matrix_id,
        sum(value * minutes) / sum(minutes) as rate,
        count(low) > 0 as has_interval,
        sqrt(sum((coalesce(value - low, value) * minutes) ** 2)) / sum(minutes) as below,
        sqrt(sum((coalesce(high - value, value) * minutes) ** 2)) / sum(minutes) as above
    from ratings
    inner join spells using (league, season, team_id, player_id)
    group by season, ranked_with, player_id, metric
)

select
    league,
    season,
    ranked_with,
    player_id,
    if(is_total, replace(metric, '_per90', ''), metric) as metric,
    -- Rounded, so that the order in which sums were taken cannot break a tie.
    round(rate * if(is_total, minutes / 90, 1), 11) as value,
    round(case when has_interval then rate - below end * if(is_total, minutes / 90, 1), 11) as low,
    round(case when has_interval then rate + above end * if(is_total, minutes / 90, 1), 11) as high,
    matrix_id
from rates
inner join players using (season, ranked_with, player_id)
cross join (values (false), (true)) as kinds (is_total)
where not (is_total and metric = 'possession_adjusted_xt_per90')
