with named as (
    select *, replace(replace(coalesce(restart, if(is_cross, 'cross', type)), '_kick', ' kick'), '_', '-') as what
    from ({{ named_actions() }})
    where possession_no = $possession_no and team_id = $team_id
        and type in ('pass', 'carry', 'take_on', 'shot') and start_x is not null and start_y is not null
)

select
    row_number() over (order by action_no) as number,
    player_id,
    player,
    if(type = 'shot', if(success, 'Goal', 'Shot'), upper(what[1]) || what[2:] || if(success, '', ', failed')) as action,
    type,
    success,
    start_x,
    start_y,
    end_x,
    end_y,
    xt,
    xg
from named
order by number
