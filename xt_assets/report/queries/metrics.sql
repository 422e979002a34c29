select
    ranking || '/' || metric as part,
    player_id,
    round(value, 9) as value,
    round(low, 4) as low,
    round(high, 4) as high
from player_metrics
inner join rankings using (league, season)
where value is not null
