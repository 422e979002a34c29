-- Each shot, as the shooter's team attacks. An own goal is no shot.
with players as (select match_id, player_id, player from appearances where {{ subject_matches() }})

select
    match_id,
    action_no,
    kickoff::date as day,
    team_id,
    if(is_home, home_team, away_team) as team,
    if(is_home, away_team_id, home_team_id) as opponent_id,
    if(is_home, away_team, home_team) as opponent,
    player_id,
    player,
    assister_id,
    assist,
    minute,
    start_x,
    start_y,
    xg,
    psxg,
    success as is_goal,
    restart is not distinct from 'penalty' as is_penalty,
    shot_result,
    situation,
    body_part
from (from actions where type = 'shot' and {{ subject_matches() }})
inner join (select * exclude (league, season) from matches) using (match_id)
left join players using (match_id, player_id)
left join (select match_id, player_id as assister_id, player as assist from players) using (match_id, assister_id)
order by kickoff, match_id, action_no
