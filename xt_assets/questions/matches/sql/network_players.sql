-- Each of the eleven, at the median of where they passed and received.
with ends as (
    select occasion, player_id, start_x as x, start_y as y, 1 as made, rated_xt from ({{ network_passes() }})
    union all
    select occasion, receiver_id, end_x, end_y, 0, null from ({{ network_passes() }})
),

placed as (
    select
        occasion,
        player_id,
        median(x) as x,
        median(y) as y,
        sum(made)::bigint as passes,
        round(coalesce(sum(rated_xt), 0), 9) as xt
    from ends
    group by all
)

select occasion, team_id, player_id, player, x, y, passes, xt
from ({{ network_eleven() }})
inner join placed using (occasion, player_id)
where x is not null
order by occasion, team_id, passes desc, player_id desc
