-- The possession that led to each goal, if there is one. For a penalty it is the one that won it, and for an own goal
-- the attack that forced it, which the defenders may have cut out a moment before.
with goals as (
    select
        match_id, action_no, possession_no, period, seconds,
        type = 'own_goal' as is_own_goal,
        coalesce(situation = 'penalty', false) as is_penalty,
        is_home = (type = 'shot') as is_home
    from ({{ match_play() }})
    where type = 'own_goal' or type = 'shot' and success
),

nearby as (
    select *, possession_no - unnest(if(is_penalty, [1, 2], if(is_own_goal, [0, 1], [0]))) as move_no from goals
)

select nearby.match_id, action_no, max(move_no) as possession_no
from nearby
inner join ({{ sides() }}) as scorers using (match_id, is_home)
inner join (from possession_chains where {{ chosen() }}) as chains
    on chains.match_id = nearby.match_id and chains.possession_no = move_no and chains.team_id = scorers.team_id
where chains.period = nearby.period and (move_no = nearby.possession_no or is_penalty or seconds - end_seconds <= 10)
group by all
order by all
