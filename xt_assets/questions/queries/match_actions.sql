select
    minute,
    team,
    player_id,
    player,
    replace(coalesce(restart, if(is_cross, 'cross', type)), '_', '-')
    || if(is_open_play or restart is not null, '', ' in a set piece') as action,
    receiver_id,
    receiver,
    played.xt,
    chains.ended_with as chain_ended_with
from ({{ named_actions() }}) as played
left join possession_chains as chains using (league, season, match_id, possession_no)
where played.xt > 0
order by played.xt desc, action_no
limit $limit
