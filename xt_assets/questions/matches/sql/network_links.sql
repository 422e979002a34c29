with eleven as materialized (select occasion, player_id from ({{ network_players() }})),

links as (
    select occasion, team_id, player_id, receiver_id, count(*) as passes, round(coalesce(sum(rated_xt), 0), 9) as xt
    from ({{ network_passes() }})
    group by all
)

from links
semi join eleven using (occasion, player_id)
semi join (select occasion, player_id as receiver_id from eleven) using (occasion, receiver_id)
where player_id <> receiver_id
order by occasion, team_id, passes desc, xt desc, player_id desc, receiver_id desc
