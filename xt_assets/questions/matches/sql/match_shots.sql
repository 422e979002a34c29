-- Shots and own goals. An own goal is on the side that it counts for, and is placed as that side attacks.
select
    match_id,
    action_no,
    match_second,
    minute,
    if(is_home = (type = 'shot'), 'home', 'away') as side,
    team_id,
    team,
    player_id,
    player,
    assister_id,
    assist,
    if(type = 'shot', coalesce(shot_result, if(success, 'goal', 'off_target')), type) as result,
    situation,
    body_part,
    if(type = 'shot', start_x, 105 - start_x) as x,
    if(type = 'shot', start_y, 68 - start_y) as y,
    xg,
    possession_no
from ({{ named_actions() }})
where type in ('shot', 'own_goal')
order by match_id, action_no
