with players as (select player_id, player from appearances where match_id = $match_id)

select actions.*, team, actor.player, receiver.player as receiver, assister.player as assist
from actions
inner join ({{ sides() }}) using (team_id)
left join players as actor on actions.player_id = actor.player_id
left join players as receiver on actions.receiver_id = receiver.player_id
left join players as assister on actions.assister_id = assister.player_id
where match_id = $match_id
