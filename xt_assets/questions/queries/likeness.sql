-- How far each season of another player is from the one `wanted`, in standard deviations among the roles `akin`.
-- Square roots keep a star's long tail in one rating from outweighing all the rest.
with style as materialized (
    select *, if(min(value) over (partition by metric) < 0, value, sqrt(abs(value))) as level
    from ({{ standings() }})
    where (role = 'goalkeeper') = ($role = 'goalkeeper')
),

wanted as (
    select metric, any_value(own.level) as own_level, avg(peers.level) as mean, stddev_pop(peers.level) as deviation
    from style as own
    inner join style as peers using (ranked_with, metric)
    where (own.player_id, own.season, ranked_with) = ($player_id, $season, $ranked_with)
        and peers.is_qualified
        and peers.minutes >= $fewest
        and list_contains(string_split($akin, ','), peers.role)
    group by metric
    having deviation > 1e-9
),

gaps as (
    select
        *,
        round((level - own_level) / deviation, 9) as gap,
        round(if(is_lower_better, -1, 1) * (own_level - mean) / deviation, 9) as strength
    from style
    inner join wanted using (metric)
    inner join (select metric, replace(label, ' per 90', '') as label from metrics) using (metric)
    where player_id <> $player_id
)

select
    season,
    ranked_with,
    player_id,
    round(sqrt(avg(gap ** 2)), 9) as distance,
    -- To share a strength says more than to be as ordinary at something.
    array_to_string((list(label order by strength desc, metric) filter (abs(gap) < 0.5))[:3], ', ') as alike,
    array_to_string(
        (list(label || if(gap > 0, ' higher', ' lower') order by abs(gap) desc, metric) filter (abs(gap) > 1))[:3], ', '
    ) as unlike
from gaps
group by season, ranked_with, player_id
