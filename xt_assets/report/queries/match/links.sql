select
    match_id as part,
    least(player_id, receiver_id) as one,
    greatest(player_id, receiver_id) as other,
    count(*) as passes,
    round(coalesce(sum(gain), 0), 6) as xt
from gains
where type = 'pass' and success and is_open_play and player_id <> receiver_id
group by all
