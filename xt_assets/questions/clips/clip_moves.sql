-- The possessions in which the chosen actions came. One that ends in a goal is shown from the start of its attack.
with picked as (
    select
        match_id,
        kickoff,
        possession_no,
        -- A defender's action that was asked for is shown too.
        min(action_no) filter (not in_possession) as first_picked,
        max(action_no) filter (not in_possession) as last_picked
    from ({{ clip_candidates() }})
    group by all
),

moves as materialized (
    select *, if(ended_with = 'goal', attack_from, possession_no) as first_possession_no
    from possession_chains
    inner join picked using (match_id, possession_no)
),

parts as (
    select
        match_id, team_id, ended_with, possession_no as move_no, unnest(range(first_possession_no, move_no + 1)) as part_no
    from moves
),

spans as (
    select
        match_id,
        move_no as possession_no,
        min(action_no) as first_no,
        -- Where a provider has lost the kick-off, the possession runs on past the goal.
        coalesce(
            min(action_no) filter (type = 'shot' and success),
            max(action_no) filter (type = 'shot' and ended_with = 'shot'),
            max(action_no)
        ) as last_no,
        count(*) filter (type = 'pass' and success) as completed,
        sum({{ value() }}) as total
    from (select * rename (possession_no as part_no) from actions)
    inner join parts using (match_id, team_id, part_no)
    where match_id in (select match_id from moves)
    group by all
)

select
    match_id,
    kickoff,
    least(first_no, first_picked) as action_no,
    greatest(last_no, last_picked) as last_action_no,
    if(completed > 1, 'Move of ' || completed || ' passes', 'Move') as label,
    {{ move_value() }} as value
from moves
inner join spans using (match_id, possession_no)
