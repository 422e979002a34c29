select
    profiles.*,
    age,
    is_age_exact,
    previous_season,
    change,
    exceeds_noise,
    total,
    estimate,
    estimate_low,
    estimate_high,
    estimate_percentile,
    list_contains(string_split($in_profile, ','), profiles.role || metric) as in_profile
from player_profiles as profiles
inner join player_seasons using (season, ranked_with, player_id)
inner join metrics using (metric)
left join player_changes using (season, ranked_with, player_id, metric)
left join (
    select season, ranked_with, player_id, metric || '_per90' as metric, value as total from player_metrics
) using (season, ranked_with, player_id, metric)
left join ({{ estimated_standings() }}) using (season, ranked_with, player_id, metric)
where {{ chosen() }}
