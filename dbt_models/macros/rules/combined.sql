{% macro combined() %}
-- A player's total and rate per 90, each with its interval, over any matches.
-- Reads `spell_sums`, which is shaped as `rating_sums`, and adds up the rows of one player that share a `pool`.
select
    pool,
    player_id,
    if(is_total, replace(metric, '_per90', ''), metric) as metric,
    -- Rounded, so that the order in which sums were taken cannot break a tie.
    round(amount * if(is_total, 1, per90), 11) as value,
    -- A count is a fact, so it has no interval. Its rate has one.
    if(is_total and is_count, null, round(ends.low * if(is_total, 1, per90), 11)) as low,
    if(is_total and is_count, null, round(ends.high * if(is_total, 1, per90), 11)) as high,
    matrix_id
from (
    select
        pool,
        player_id,
        metric,
        min(matrix_id) as matrix_id,
        bool_or(is_count) as is_count,
        sum(total) as amount,
        90 / sum(minutes) * if(metric like 'possession_adjusted%', sum(all_touches) / nullif(sum(team_touches), 0), 1)
            as per90,
        interval_of_sums(matches, minutes, total, minutes_squared, total_squared, total_by_minutes, lump, noise) as ends
    from spell_sums
    group by pool, player_id, metric
) as sums
cross join (values (false), (true)) as kinds (is_total)
where per90 is not null
{% endmacro %}
