with players as (select match_id, player_id, player from ({{ match_squads() }}))

select play.*, team, actor.player, receiver.player as receiver, assister.player as assist
from ({{ match_play() }}) as play
inner join ({{ sides() }}) using (match_id, team_id)
left join players as actor on play.match_id = actor.match_id and play.player_id = actor.player_id
left join players as receiver on play.match_id = receiver.match_id and play.receiver_id = receiver.player_id
left join players as assister on play.match_id = assister.match_id and play.assister_id = assister.player_id
