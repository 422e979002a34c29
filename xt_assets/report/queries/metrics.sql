select
    ranking || '/' || metric as part,
    player_id,
    coalesce(scope, '') as scope,
    round(value, 9) as value,
    round(low, 4) as low,
    round(high, 4) as high
from (from player_metrics union all by name from ({{ mover_metrics() }}))
inner join ({{ rankings() }}) using (league, season)
where value is not null
