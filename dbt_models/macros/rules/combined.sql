{% macro combined() %}
-- A player's total and rate per 90, each with its interval, over any matches. A share has no total, and is left out
-- if it rests on too few attempts.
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
        max(min_attempts) > 0 as is_share,
        sum(total) / if(is_share, sum(attempts), 1) as amount,
        case
            when is_share then if(sum(attempts) >= max(min_attempts), 1, null)
            when metric like 'possession_adjusted%' then 90 / sum(minutes) * (sum(all_touches) / nullif(sum(team_touches), 0))
            else 90 / sum(minutes)
        end as per90,
        if(
            is_share,
            interval_of_share(sum(total), nullif(sum(attempts), 0), sum(lump * minutes) / sum(minutes)),
            interval_of_sums(matches, minutes, total, minutes_squared, total_squared, total_by_minutes, lump, noise)
        ) as ends
    from spell_sums
    group by pool, player_id, metric
) as sums
cross join (values (false), (true)) as kinds (is_total)
where per90 is not null and not (is_share and is_total)
{% endmacro %}
