-- The best possessions, and those that led to a goal. One of the latter is told with the whole of its attack, from
-- `first_possession_no`, since a half-clearance would otherwise cut off the pass that made the goal.
with possessions as materialized (from possession_chains where {{ chosen() }}),

scoring as (
    select match_id, possession_no, true as led_to_goal from ({{ goal_moves() }})
    union
    select match_id, possession_no, true from possessions where ended_with = 'goal'
),

listed as materialized (
    select *, if(led_to_goal, attack_from, possession_no) as first_possession_no
    from possessions
    left join scoring using (match_id, possession_no)
    where coalesce(rank <= $limit, true) or led_to_goal
),

told as (
    select
        match_id,
        last_no as possession_no,
        first(began_with order by part.possession_no) as began_with,
        min(start_seconds) as start_seconds,
        sum(passes)::integer as passes,
        sum(xt order by part.possession_no) as xt,
        flatten(list(player_ids order by part.possession_no)) as ids
    from (
        select
            match_id, team_id, possession_no as last_no,
            unnest(range(first_possession_no, last_no + 1)) as possession_no
        from listed
    )
    inner join possessions as part using (match_id, team_id, possession_no)
    group by match_id, last_no
),

names as (select match_id, map(list(player_id), list(player)) as by_id from ({{ match_squads() }}) group by all),

endings as (
    select match_id, possession_no, arg_max(minute, action_no) as minute
    from ({{ match_play() }})
    semi join listed using (match_id, possession_no)
    where in_possession
    group by all
)

select
    match_id,
    rank,
    possession_no,
    minute,
    team,
    told.began_with,
    ended_with,
    told.passes,
    open_play_xg,
    xg,
    told.xt,
    array_to_string([by_id[id] for id, place in ids if list_position(ids, id) = place], ', ') as players,
    if(is_home, 'home', 'away') as side,
    first_possession_no,
    end_seconds - told.start_seconds as seconds
from listed
inner join told using (match_id, possession_no)
inner join ({{ sides() }}) using (match_id, team_id)
left join endings using (match_id, possession_no)
left join names using (match_id)
order by match_id, rank
