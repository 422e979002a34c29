-- Shots and own goals. An own goal is on the side that it counts for, and is placed as that side attacks.
with players as (select match_id, player_id, player from appearances),

recorded as (
    select
        true as has_events,
        actions.*,
        shooter.player,
        assister.player as assist,
        if(type = 'shot', coalesce(shot_result, if(success, 'goal', 'off_target')), type) as result,
        start_x as x,
        start_y as y
    from actions
    left join players as shooter on actions.match_id = shooter.match_id and actions.player_id = shooter.player_id
    left join players as assister on actions.match_id = assister.match_id and assister_id = assister.player_id
    where type in ('shot', 'own_goal')
    union all by name
    -- Understat counts minutes from 0, and has no halves.
    select
        false as has_events,
        * exclude (minute, situation, xg),
        shot_no as action_no,
        60 * minute + 30.0 as match_second,
        if(minute < 90, (minute + 1)::varchar, '90+' || (minute - 89)) as minute,
        if(result = 'own_goal', null, situation) as situation,
        if(result = 'own_goal', null, xg) as xg
    from understat_shots
)

select
    source,
    recorded.* replace (if(result = 'own_goal', 105 - x, x) as x, if(result = 'own_goal', 68 - y, y) as y),
    if((team_id = home_team_id) = (result <> 'own_goal'), 'home', 'away') as side,
    if(team_id = home_team_id, home_team, away_team) as team
from recorded
inner join all_matches using (has_events, match_id)
