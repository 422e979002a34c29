-- How far the `candidates` are from a player's season, or from that of everyone in it, in the standard deviations of
-- `style_scales.sql`.
with searched as materialized ({{ nearest_seasons() }}),

akin as (select unnest(from_json($akin, '[{"sought_role": "text", "role": "text"}]'), recursive := true)),

candidates as materialized ({{ candidates() }}),

scales as materialized (select *, row_number() over () as scale_no from ({{ style_scales() }})),

style as materialized (
    from ({{ standings() }})
    where (season, ranked_with) in (select $season, $ranked_with union select season, ranked_with from candidates)
),

sought as materialized (
    select
        player_id as sought_id,
        scale_no,
        metric,
        {{ style_level() }} / deviation as own_level,
        round(if(is_lower_better, -1, 1) * (own_level - mean / deviation), 9) as strength
    from (select *, role as sought_role from style)
    inner join scales using (sought_role, metric)
    where (season, ranked_with) = ($season, $ranked_with) and minutes >= $fewest and player_id = coalesce($player_id, player_id)
),

others as materialized (
    select player_id, season, sought_role, scale_no, {{ style_level() }} / deviation as level
    from style
    inner join candidates using (season, ranked_with, player_id)
    inner join scales using (sought_role, metric)
),

-- Two players are compared on the ratings that both have. Lists of those are much quicker to measure than rows.
own_lists as (
    select sought_id, list(scale_no order by scale_no) as own_scales, list(own_level order by scale_no) as own_levels
    from sought
    group by all
),

other_lists as (
    select player_id, list(scale_no order by scale_no) as other_scales, list(level order by scale_no) as levels
    from others
    group by player_id, sought_role
),

in_common as (
    select *, row_number() over () as overlap_no, list_sort(list_intersect(own_scales, other_scales)) as shared
    from (select distinct own_scales from own_lists), (select distinct other_scales from other_lists)
    where len(shared) > 0
),

distances as (
    select sought_id, player_id, round(list_distance(own_levels, levels) / sqrt(len(levels)), 9) as distance
    from (
        select overlap_no, sought_id, [own_levels[own_scales.list_position(each_no)] for each_no in shared] as own_levels
        from own_lists inner join in_common using (own_scales)
    )
    inner join (
        select overlap_no, player_id, [levels[other_scales.list_position(each_no)] for each_no in shared] as levels
        from other_lists inner join in_common using (other_scales)
    ) using (overlap_no)
    where player_id <> sought_id
),

nearest as (
    select sought_id, unnest(min({distance: distance, player_id: player_id}, least($limit, 99999)), recursive := true)
    from distances
    group by sought_id
),

gaps as (
    select *, round(level - own_level, 9) as gap
    from nearest
    inner join sought using (sought_id)
    inner join others using (player_id, scale_no)
    inner join (select metric, replace(label, ' per 90', '') as label from metrics) using (metric)
)

select
    sought_id,
    season,
    player_id,
    distance,
    -- To share a strength says more than to be as ordinary at something.
    array_to_string(min_by(label, (-strength, metric), 3) filter (abs(gap) < 0.5), ', ') as alike,
    array_to_string(min_by(label || if(gap > 0, ' higher', ' lower'), (-abs(gap), metric), 3) filter (abs(gap) > 1), ', ')
        as unlike
from gaps
group by sought_id, season, player_id, distance
