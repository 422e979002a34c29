-- The estimates of the roles that the `chosen` players had in their seasons, each with its percentile among the
-- estimates of the role's qualified players.
with standings as (
    select season, ranked_with, player_id, metric, profiles.role, is_qualified, is_lower_better,
        estimate as value, estimates.low, estimates.high
    from player_profiles as profiles
    semi join (from player_seasons where {{ chosen() }}) using (season, ranked_with, role)
    inner join metrics using (metric)
    inner join player_estimates as estimates using (season, ranked_with, player_id, metric)
    where profiles.value is not null
)

select
    season,
    ranked_with,
    player_id,
    metric,
    value as estimate,
    low as estimate_low,
    high as estimate_high,
    percentile as estimate_percentile
from ({{ placed() }})
