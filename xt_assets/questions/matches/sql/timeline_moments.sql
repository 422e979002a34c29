-- What moves a line or is marked on one. An own goal is on the side that it counts for.
with moments as (
    select
        match_id,
        match_second,
        action_no,
        minute,
        case when type = 'own_goal' then type when type <> 'shot' then 'gain' when success then 'goal' else 'shot' end as kind,
        if(is_home = (type <> 'own_goal'), 'home', 'away') as side,
        coalesce(player, 'Unknown') as player,
        restart,
        start_x,
        start_y,
        rated_xt as xt,
        xg
    from ({{ named_actions() }})
    where rated_xt > 0 or type in ('shot', 'own_goal')
    union all by name
    select match_id, match_second, minute, 'dismissal' as kind, side, player from ({{ match_dismissals() }})
)

select * exclude (action_no) from moments order by match_id, match_second, action_no, player
