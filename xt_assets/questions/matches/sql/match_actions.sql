select
    match_id,
    minute,
    team,
    player_id,
    player,
    replace(coalesce(restart, if(is_cross, 'cross', type)), '_', '-')
    || if(is_open_play or restart is not null, '', ' in a set piece') as action,
    receiver_id,
    receiver,
    played.xt,
    played.rated_xt,
    chains.ended_with as chain_ended_with
from ({{ named_actions() }}) as played
left join (from possession_chains where {{ chosen() }}) as chains using (match_id, possession_no)
where played.xt > 0
qualify coalesce(row_number() over (partition by match_id order by played.xt desc, action_no) <= $limit, true)
order by match_id, played.xt desc, action_no
