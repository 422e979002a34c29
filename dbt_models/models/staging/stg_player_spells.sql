-- A player's season at one team.
select
    league,
    season,
    ranked_with,
    team_id,
    team,
    player_id,
    player,
    position,
    side,
    role,
    role_side,
    roles_played,
    matches,
    minutes
from {{ source('lake', 'player_ratings') }}
inner join {{ ref('coverage') }} using (league, season)
left join (select league, season, player_id, roles_played from {{ source('lake', 'player_roles') }})
    using (league, season, player_id)
