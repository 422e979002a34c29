-- Filters and ranks the rows of `top_season`, `top_form` or `top_change`.
with rated as (
    {rated}
),

chosen as (
    select rated.*, player, position, role, age, is_age_exact, count(*) filter (age is null) over () as ageless
    from rated
    inner join player_seasons as players using (season, ranked_with, player_id)
    where rated.minutes > rated.min_minutes
        and ($team_id is null or list_contains(rated.team_ids, $team_id))
        and ($positions is null or list_has_any(string_split($positions, ','), [position, role]))
        and ($side is null or role_side = $side)
)

select
    rank() over (order by {ranked_by} desc) as rank,
    player,
    team,
    league,
    season,
    position,
    minutes,
    value,
    low,
    high,
    $metric as metric,
    * exclude (player, team, league, season, position, minutes, value, low, high, ranked_with, team_ids)
from chosen
where ($max_age is null or age <= $max_age) and ($min_age is null or age >= $min_age)
order by rank, player, player_id
limit $limit
