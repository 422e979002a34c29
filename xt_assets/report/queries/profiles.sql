-- A profile covers a career, so these are split by player and not by season.
select
    player_id % $shards as part,
    player_id,
    ranking,
    metric,
    round(value, 5) as value,
    round(low, 4) as low,
    round(high, 4) as high,
    percentile,
    peers
from player_profiles
inner join ({{ rankings() }}) using (league, season)
where value is not null
