select match_id, off_second as match_second, off_minute as minute, if(is_home, 'home', 'away') as side, team, player_id, player
from ({{ match_squads() }})
inner join ({{ sides() }}) using (match_id, team_id)
where sent_off
