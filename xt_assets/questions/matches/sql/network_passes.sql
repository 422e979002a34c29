select {{ occasion() }} as occasion, *
from ({{ match_play() }})
where type = 'pass' and success and is_open_play
