select * replace (goals::integer as goals, assists::integer as assists, shots::integer as shots)
from player_match_ratings
where league = $league and season = $season
