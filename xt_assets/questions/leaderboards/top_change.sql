-- Against the player's whole season before, wherever it was played.
with previous as (
    select season, ranked_with, player_id, metric, previous_season, previous_team, expected_change
    from player_changes
    where season = $season and metric = coalesce($metric, metric) and previous_minutes > coalesce($min_minutes, 0)
),

compared as (
    select
        rated.*,
        previous_season,
        previous_team,
        earlier.value as previous_value,
        earlier.value + expected_change as expected_value,
        earlier.low as previous_low,
        earlier.high as previous_high
    from rated
    inner join previous using (season, ranked_with, player_id, metric)
    inner join player_metrics as earlier
        on (earlier.season, earlier.ranked_with, earlier.player_id, earlier.metric)
        = (previous_season, rated.ranked_with, rated.player_id, rated.metric)
    where rated.low is not null
)

{{ changed() }}
