select
    * replace (goals::integer as goals, assists::integer as assists, shots::integer as shots),
    position is not distinct from 'goalkeeper' as is_keeper
from player_match_ratings
where league = $league and season = $season
