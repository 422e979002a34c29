select {{ occasion() }} as occasion, team_id, player_id, receiver_id, start_x, start_y, end_x, end_y, rated_xt
from ({{ match_play() }})
where type = 'pass' and success and is_open_play
