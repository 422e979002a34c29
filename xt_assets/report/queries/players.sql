select ranking as part, player_id, player, team, team_ids, league, position, round(minutes, 4) as minutes
from player_seasons
inner join rankings using (league, season)
