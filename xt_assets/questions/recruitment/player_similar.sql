select
    sought_id,
    rank() over (partition by sought_id order by distance) as rank,
    player_id,
    player,
    team,
    team_ids,
    league,
    season,
    position,
    role,
    age,
    minutes,
    distance,
    alike,
    unlike
from ({{ likeness() }})
inner join (from player_seasons where ranked_with = $ranked_with) using (season, player_id)
