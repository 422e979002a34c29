with clear as (
    select
        metric,
        if(difference > 0, letter, other_letter) as higher,
        if(difference > 0, other_letter, letter) as lower
    from ({{ compare_differences() }})
    where exceeds_noise
)

select
    metric,
    letter,
    player_id,
    player,
    season,
    value,
    low,
    high,
    percentile,
    is_estimate,
    observed,
    observed_percentile,
    estimate,
    estimate_percentile,
    (select string_agg(lower, ', ' order by lower) from clear where metric = sides.metric and higher = letter)
        as clearly_above,
    exists (from clear where metric = sides.metric and letter in (higher, lower)) as exceeds_noise
from ({{ compare_sides() }}) as sides
-- The published table, as `--in-league` hides those whom it cannot translate.
inner join (
    select season, ranked_with, player_id, metric, value as observed, percentile as observed_percentile
    from xt.main.player_profiles
) using (season, ranked_with, player_id, metric)
left join ({{ estimated_standings() }}) using (season, ranked_with, player_id, metric)
order by place, letter
