-- What the ratings of a role's style are measured against: their spread among the akin roles of the seasons searched.
with searched as materialized ({{ nearest_seasons() }}),

styles as (select unnest(from_json($styles, '[{"sought_role": "text", "metric": "text"}]'), recursive := true)),

akin as (select unnest(from_json($akin, '[{"sought_role": "text", "role": "text"}]'), recursive := true)),

style as (
    select *, min(value) over (partition by metric, role = 'goalkeeper') < 0 as is_signed
    from ({{ standings() }})
    where (season, ranked_with) in (select $season, $ranked_with union select season, $ranked_with from searched)
)

select sought_role, metric, is_signed, avg(level) as mean, stddev_pop(level) as deviation
from (select *, {{ style_level() }} as level from style)
inner join akin using (role)
inner join styles using (sought_role, metric)
inner join searched using (league, season)
where is_qualified and minutes >= $fewest
group by all
having deviation > 1e-9
