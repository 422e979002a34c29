-- Completed open-play moves with the threat that each added, which comes to `xt` and `cross_xt` in the ratings.
select match_id, action_no, team_id, player_id, receiver_id, type, start_x, start_y, rated_xt, coalesce(rated_xt, greatest(xt, 0)) as gain
from actions
where league = $league and season = $season and (rated_xt is not null or (is_cross and is_open_play and success))
