-- Restarts, and whether each is a set piece that is meant to lead to a shot.
select
    match_id,
    action_no,
    team_id,
    player_id,
    receiver_id,
    restart,
    start_y,
    end_x,
    end_y,
    if(restart = 'free_kick' and type = 'shot', 'direct_free_kick', restart) as kind,
    coalesce(end_x >= 88.5 and abs(end_y - 34) <= 20.16, false) as is_into_box,
    case kind
        when 'free_kick' then is_into_box or is_cross
        -- A throw from beside the box can reach it without being long.
        when 'throw_in' then is_into_box and (end_x - start_x) ** 2 + (end_y - start_y) ** 2 >= 20 ** 2
        else kind in ('corner', 'direct_free_kick', 'penalty')
    end as is_delivery
from actions
where restart is not null
