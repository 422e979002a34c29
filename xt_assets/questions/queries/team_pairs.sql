select passer_id, passer, receiver_id, receiver, minutes, passes, xt, cross_xt
from passing_pairs
where league = $league and season = $season and team_id = $team_id
order by xt + cross_xt desc, passer_id, receiver_id
limit $limit
