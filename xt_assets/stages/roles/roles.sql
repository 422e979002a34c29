with places as (
    select player_id, avg(start_x) as depth, avg(abs(start_y - 34)) as width, median(start_y - 34) as to_left
    from actions
    where is_open_play
    group by all
),

listed as (
    select distinct on (player_id)
        player_id, position, side, sum(sum(minutes)) over (partition by player_id) as minutes
    from appearances
    group by player_id, position, side
    order by player_id, count(*) filter (started) desc, sum(appearances.minutes) desc, position, side
),

named as (
    select
        *,
        coalesce(side <> 'centre', width > 19) as is_wide,
        case
            when position in ('goalkeeper', 'centre-back', 'full-back') then position
            when position = 'defender' then if(is_wide, 'full-back', 'centre-back')
            when is_wide then 'winger'
            when position = 'attacking midfielder or winger' then 'attacking midfielder'
            when position = 'forward' then 'centre-forward'
            when depth < 50 then 'holding midfielder'
            else 'central midfielder'
        end as role
    from listed
    left join places using (player_id)
)

select
    player_id,
    role,
    if(role in ('full-back', 'winger'), coalesce(side, if(to_left > 0, 'left', 'right')), 'centre') as role_side,
    if(side is null, 'learnt', 'line-ups') as role_from,
    minutes
from named
