-- The team's moves and shots in each of the chains, which runs from its `first_possession_no` to its `possession_no`.
with chains as (
    select match_id, team_id, possession_no as last_no, unnest(range(first_possession_no, last_no + 1)) as part_no
    from (select match_id, possession_no, team_id from possession_chains where {{ chosen() }})
    inner join (select match_id, possession_no, first_possession_no from ({{ possessions() }}))
        using (match_id, possession_no)
),

-- Kept apart, so that the few rows wanted are picked out before any is tested.
steps as materialized (
    select
        match_id, last_no as possession_no, action_no, player_id, type, success, restart, is_cross,
        columns('^(start|end)_[xy]$'), xt, xg
    from (select * rename (possession_no as part_no) from ({{ match_play() }}))
    inner join chains using (match_id, part_no, team_id)
),

named as (
    select *, replace(replace(coalesce(restart, if(is_cross, 'cross', type)), '_kick', ' kick'), '_', '-') as what
    from steps
    left join (select match_id, player_id, player from ({{ match_squads() }})) using (match_id, player_id)
    where type in ('pass', 'carry', 'take_on', 'shot') and start_x is not null and start_y is not null
)

select
    match_id,
    possession_no,
    action_no,
    player_id,
    player,
    if(type = 'shot', if(success, 'Goal', 'Shot'), upper(what[1]) || what[2:] || if(success, '', ', failed')) as action,
    type,
    success,
    start_x,
    start_y,
    -- Few providers say where a shot went, so it is drawn to the middle of the goal.
    if(type = 'shot', 105, end_x) as end_x,
    if(type = 'shot', 34, end_y) as end_y,
    not success and type <> 'shot' as is_faint,
    xt,
    xg
from named
order by match_id, possession_no, action_no
