-- Square roots keep a star's long tail in one rating from outweighing all the rest.
with style as (
    select *, sign(value) * sqrt(abs(value)) as level
    from player_profiles
    where ranked_with = $ranked_with
        and minutes >= $fewest
        and (role = 'goalkeeper') = ($role = 'goalkeeper')
        and list_contains(string_split($style, ','), metric)
),

peers as (
    select * from style semi join ({{ nearest_seasons() }}) using (league, season) where is_qualified
),

spread as (
    select metric, stddev_pop(level) as deviation from peers group by metric having deviation > 1e-9
),

wanted as (
    select metric, level from style where player_id = $player_id and season = $season
),

-- One who is in two of those seasons is compared in the later.
distances as (
    select
        season,
        ranked_with,
        player_id,
        round(sqrt(avg(((peers.level - wanted.level) / deviation) ** 2)), 9) as distance
    from peers
    inner join wanted using (metric)
    inner join spread using (metric)
    where player_id <> $player_id and league = coalesce($league, league)
    group by season, ranked_with, player_id
    qualify row_number() over (partition by player_id order by season desc) = 1
),

latest as (
    select player_id, arg_max(team, kickoff) as latest_team
    from player_match_ratings
    inner join matches using (league, season, match_id)
    inner join coverage using (league, season)
    where ranked_with = $ranked_with
    group by player_id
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
    distance
from distances
inner join player_seasons using (season, ranked_with, player_id)
inner join latest using (player_id)
order by distance, player_id
limit $limit
