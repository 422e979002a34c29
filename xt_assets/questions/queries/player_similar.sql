-- One who is in two of the seasons searched is compared in the later.
with nearest as (
    select *
    from ({{ likeness() }})
    inner join player_seasons using (season, ranked_with, player_id)
    semi join ({{ nearest_seasons() }}) using (league, season)
    where ranked_with = $ranked_with
        and is_qualified
        and minutes >= $fewest
        and list_contains(string_split($akin, ','), role)
        and league = coalesce($league, league)
    qualify row_number() over (partition by player_id order by season desc) = 1
)

select
    rank() over (order by distance) as rank,
    player_id,
    player,
    latest_team,
    team,
    league,
    season,
    position,
    role,
    minutes,
    distance,
    alike,
    unlike
from nearest
inner join ({{ latest_teams() }}) using (player_id)
order by distance, player_id
limit $limit
