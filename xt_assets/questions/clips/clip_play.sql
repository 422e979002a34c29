-- Every action of the chosen matches, for a page that plays them.
select match_id, action_no, period, seconds, is_home, player_id, {{ clip_action() }} as action, xt
from ({{ match_play() }})
order by match_id, action_no
