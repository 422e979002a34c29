-- A profile covers a career, so these are split by player and not by season.
-- Kept short, as there is one for every rating: a metric is its place in the catalogue's list.
select
    player_id % $shards as part,
    player_id,
    ranking,
    max(peers) as peers,
    list(
        [list_position($metrics, metric) - 1, round(value, 5), round(low, 4), round(high, 4), percentile]
        order by metric
    ) as figures
from player_profiles
inner join ({{ rankings() }}) using (league, season)
where value is not null and list_contains($metrics, metric)
group by player_id, ranking
