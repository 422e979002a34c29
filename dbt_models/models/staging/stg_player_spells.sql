-- A player's season at one team. Leagues are ranked together, and each tournament on its own.
select
    league,
    season,
    case when is_tournament then league else 'leagues' end as ranked_with,
    team_id,
    team,
    player_id,
    player,
    position,
    side,
    role,
    role_side,
    age,
    is_age_exact,
    matches,
    minutes
from {{ source('lake', 'player_ratings') }}
inner join {{ source('staging', 'holdings') }} using (league, season)
