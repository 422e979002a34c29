with rated as (
    select *, $metric as metric, minutes > $bar as is_qualified, $is_lower_better as is_lower_better
    from ({{ done() }})
    inner join (
        select season, ranked_with, player_id, player, position, role, roles_played, age, is_age_exact from player_seasons
    ) using (season, ranked_with, player_id)
),

chosen as (
    select *, count(*) filter (age is null) over () as ageless
    from ({{ ranked() }})
    where is_qualified
        and coalesce(list_has_any(string_split($roles, ','), roles_played), $roles is null)
        and not ($is_outfield_only and role is not distinct from 'goalkeeper')
)

select
    rank() over (order by {{ ranked_by() }} desc) as rank,
    player,
    team,
    league,
    season,
    position,
    role,
    minutes,
    value,
    low,
    high,
    $named as metric,
    $bar as min_minutes,
    * exclude (
        player, team, league, season, position, role, minutes, value, low, high,
        metric, ranked_with, roles_played, is_qualified, is_lower_better
    )
from chosen
where ($max_age is null or age <= $max_age) and ($min_age is null or age >= $min_age)
order by rank, player, player_id
limit $limit
