select actions.*, if(is_home, home_team, away_team) as team, player, source
from actions
inner join matches using (league, season, match_id)
inner join (select league, season, source from coverage) using (league, season)
left join appearances using (league, season, match_id, player_id)
where match_id in (select unnest($match_ids::bigint[]))
    and ($team_id is null or actions.team_id = $team_id)
    and ($player_id is null or player_id = $player_id)
order by kickoff, match_id, action_no
