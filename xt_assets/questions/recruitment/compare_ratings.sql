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
    (select string_agg(lower, ', ' order by lower) from clear where metric = sides.metric and higher = letter)
        as clearly_above,
    exists (from clear where metric = sides.metric and letter in (higher, lower)) as exceeds_noise
from ({{ compare_sides() }}) as sides
order by place, letter
