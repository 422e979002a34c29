with reading_order as (
    select [
        'xt', 'pass_xt', 'carry_xt', 'take_on_xt', 'cross_xt', 'received_xt', 'cross_received_xt',
        'possession_adjusted_xt', 'signed_xt', 'net_xt', 'risk', 'goals', 'shots', 'xg', 'npxg', 'xa'
    ] as totals
)

select profiles.* exclude (ranked_with), age, is_age_exact, previous_season, change, exceeds_noise
from player_profiles as profiles
inner join player_seasons using (season, ranked_with, player_id)
left join player_changes using (season, ranked_with, player_id, metric)
cross join reading_order
where player_id = $player_id and season = $season and ranked_with = $ranked_with
order by list_position(totals, replace(metric, '_per90', '')), metric
