-- What each team did in each match. Decimals are added up in order, so that every build gives the same digits.
with sides as (
    select
        * exclude (home_team_id, home_team, away_team_id, away_team, home_goals, away_goals),
        unnest([true, false]) as is_home,
        unnest([home_team_id, away_team_id]) as team_id,
        unnest([home_team, away_team]) as team,
        unnest([away_team_id, home_team_id]) as opponent_id,
        unnest([away_team, home_team]) as opponent,
        unnest([home_goals, away_goals]) as goals,
        unnest([away_goals, home_goals]) as goals_against
    from all_matches
),

shooting as (
    select
        source,
        match_id,
        team_id,
        count(*) as shots,
        count(*) filter (result in ('goal', 'saved')) as on_target,
        count_if(situation = 'penalty') as penalties,
        sum(xg * (situation <> 'penalty')::integer order by action_no) as npxg,
        sum(xg * (situation in ('open_play', 'fast_break'))::integer order by action_no) as open_play_xg,
        sum(xg * (situation = 'fast_break')::integer order by action_no) as fast_break_xg,
        sum(xg * (situation in ('corner', 'set_piece', 'direct_free_kick'))::integer order by action_no) as set_piece_xg,
        count_if(result = 'goal' and situation in ('corner', 'set_piece', 'direct_free_kick')) as set_piece_goals
    from all_shots
    where result <> 'own_goal'
    group by all
),

-- A side without a shot has noughts, unless the match's shots are not held.
shot_sides as (
    select sides.*, if(shots is null and page_id is not null, 0, columns(shooting.* exclude (source, match_id, team_id)))
    from sides
    left join shooting using (source, match_id, team_id)
),

played as (
    select
        *,
        type = 'pass' and is_open_play and not is_cross as is_pass,
        (end_x - start_x) * (end_x - start_x) + (end_y - start_y) * (end_y - start_y) as squared_metres,
        -- Goalkeepers' work and the scramble at a set piece say nothing of where a team chooses to defend.
        is_open_play and type in ('tackle', 'interception', 'foul', 'block', 'clearance') and not in_possession as is_defending
    from actions
),

on_ball as (
    select
        match_id,
        team_id,
        count_if(is_pass) as passes,
        count_if(is_pass and squared_metres >= 30 * 30) as long_passes,
        count_if(is_pass and start_x >= 70) as final_third_passes,
        count_if(type = 'pass' and success and restart is null and start_x <= 63) as pressable_passes,
        count_if(is_cross and is_open_play) as crosses,
        count_if(is_offside) as offsides,
        count_if(is_defending and start_x is not null) as defensive_actions,
        sum(if(is_defending, start_x, 0) order by action_no) as defensive_metres
    from played
    group by all
),

allowed as (select match_id, team_id as opponent_id, pressable_passes as passes_allowed from on_ball),

restarts as (
    select
        match_id,
        team_id,
        count_if(restart = 'goal_kick' and end_x is not null) as goal_kicks,
        count_if(restart = 'goal_kick' and end_x >= 40) as long_goal_kicks,
        count_if(kind = 'corner') as corners,
        count_if(kind = 'throw_in' and is_delivery) as long_throws
    from team_restarts
    group by all
),

chains as (
    select
        *,
        -- Won from the opponent in play, within 40 m of their goal. A second ball after the team's own attack is not one.
        began_with in ('tackle', 'interception', 'recovery') and start_x >= 65 and team_id <> lost_by as is_high_turnover
    from possession_chains
    left join (select match_id, possession_no + 1 as possession_no, team_id as lost_by from possession_chains)
        using (match_id, possession_no)
),

possessing as (
    select
        match_id,
        team_id,
        count(*) as possessions,
        sum(passes) as chain_passes,
        sum(end_x - start_x order by possession_no) filter (end_seconds > start_seconds) as metres_gained,
        sum(end_seconds - start_seconds order by possession_no) filter (end_x - start_x is not null) as seconds_on_ball,
        count(*) filter (is_high_turnover) as high_turnovers,
        count(*) filter (is_high_turnover and shots > 0) as high_turnover_shots
    from chains
    group by all
),

flanks as (
    select
        match_id,
        team_id,
        sum(xt + cross_xt order by flank, game_state) as threat,
        sum(if(flank = 'left', xt + cross_xt, 0) order by game_state) as left_threat,
        sum(if(flank = 'right', xt + cross_xt, 0) order by game_state) as right_threat
    from team_threat
    where phase = 'open_play'
    group by all
),

rated as (select match_id, team_id, xt, xg, npxg, team_touches as touches from team_match_ratings),

pressing as (select source, match_id, team_id, deep, ppda from contexg_features),

counted as (
    select
        shot_sides.* exclude (npxg),
        rated.* exclude (match_id, team_id),
        possessing.* exclude (match_id, team_id),
        flanks.* exclude (match_id, team_id),
        coalesce(columns(on_ball.* exclude (match_id, team_id)), 0),
        coalesce(columns(restarts.* exclude (match_id, team_id)), 0),
        deep,
        if(defensive_actions > 0, nullif(ppda, 0), null) as ppda,
        -- Weighted by these, the matches' PPDA comes to all the passes allowed over all the defensive actions.
        coalesce(passes_allowed, 0) as ppda_weight
    from shot_sides
    left join rated using (match_id, team_id)
    left join on_ball using (match_id, team_id)
    left join allowed using (match_id, opponent_id)
    left join restarts using (match_id, team_id)
    left join possessing using (match_id, team_id)
    left join flanks using (match_id, team_id)
    left join pressing using (source, match_id, team_id)
    where has_events
    union all by name
    -- Understat gives its own totals, and does not mark fast breaks.
    select
        * exclude (fast_break_xg),
        if(is_home, home_xg, away_xg) as xg,
        if(is_home, home_deep, away_deep) as deep,
        nullif(if(is_home, home_ppda, away_ppda), 0) as ppda,
        -- Only each match's ratio is held. This weight takes it to be half down to the passes and half to the pressing.
        sqrt(ppda) as ppda_weight
    from shot_sides
    where not has_events
)

select *, case sign(goals - goals_against) when 1 then 3 when 0 then 1 else 0 end as points from counted
