-- The ratings that say how someone plays. Sums of others, such as `xt`, would count twice, and goals are luck.
-- Square roots keep a star's long tail in one rating from outweighing all the rest.
with style as (
    select *, sign(value) * sqrt(abs(value)) as level
    from player_profiles
    where ranked_with = $ranked_with
        and minutes >= $fewest
        and (position is not distinct from 'goalkeeper') = ($position is not distinct from 'goalkeeper')
        and replace(metric, '_per90', '') in (
            'pass_xt', 'carry_xt', 'take_on_xt', 'cross_xt', 'received_xt', 'cross_received_xt',
            'risk', 'shots', 'npxg', 'xa', 'xg_buildup', 'completed_over_expected'
        )
),

-- Of each league, the season nearest to the player's.
peers as (
    select * from style
    where is_qualified
    qualify rank() over (
        partition by league order by abs(season[:4]::integer - ($season::text)[:4]::integer), season desc
    ) = 1
),

spread as (
    select metric, stddev_pop(level) as deviation from peers group by metric having deviation > 1e-9
),

wanted as (
    select metric, level from style where player_id = $player_id and season = $season
),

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
    qualify row_number() over (partition by player_id order by distance, season) = 1
)

select rank() over (order by distance) as rank, player_id, player, team, league, season, position, minutes, distance
from distances
inner join player_seasons using (season, ranked_with, player_id)
order by distance, player_id
limit $limit
