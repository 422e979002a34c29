with eleven as ({{ network_players() }})

select player_id, receiver_id, count(*) as passes, round(coalesce(sum(rated_xt), 0), 9) as xt
from ({{ network_passes() }})
where player_id <> receiver_id
    and player_id in (select player_id from eleven)
    and receiver_id in (select player_id from eleven)
group by all
order by passes desc, xt desc, player_id desc, receiver_id desc
