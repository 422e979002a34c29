-- The club last played for, in the matches held. A national side only if the player is seen at no club.
select player_id, arg_max(team, (not is_tournament, kickoff)) as latest_team
from player_match_ratings
inner join matches using (league, season, match_id)
inner join coverage using (league, season)
group by player_id
