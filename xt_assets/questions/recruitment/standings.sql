-- A player's season under each of the per-90 `metrics`: the estimate if one is wanted and there is one, or else
-- what was observed.
select
    league,
    season,
    ranked_with,
    player_id,
    role,
    profiles.minutes,
    is_qualified,
    metric,
    is_lower_better,
    estimate is not null as is_estimate,
    coalesce(estimate, value) as value,
    if(is_estimate, estimates.low, profiles.low) as low,
    if(is_estimate, estimates.high, profiles.high) as high
from player_profiles as profiles
inner join metrics using (metric)
left join (
    select season, ranked_with, player_id, metric, estimate, low, high from player_estimates where $estimated
) as estimates using (season, ranked_with, player_id, metric)
where list_contains(string_split($metrics, ','), metric) and profiles.value is not null
