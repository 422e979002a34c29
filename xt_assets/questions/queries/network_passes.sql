select player_id, receiver_id, start_x, start_y, end_x, end_y, rated_xt
from actions
where match_id in (select unnest($match_ids)) and team_id = $team_id and type = 'pass' and success and is_open_play
