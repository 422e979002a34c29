-- What each team did in each match of a league-season. team_figures.py makes its figures from these.
with played as (
    select
        *,
        type = 'pass' and is_open_play and not is_cross as is_pass,
        (end_x - start_x) * (end_x - start_x) + (end_y - start_y) * (end_y - start_y) as squared_metres,
        -- Goalkeepers' work and the scramble at a set piece say nothing of where a team chooses to defend.
        is_open_play and type in ('tackle', 'interception', 'foul', 'block', 'clearance') and not in_possession as is_defending
    from actions
    where league = $league and season = $season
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
        sum(if(is_defending, start_x, 0)) as defensive_metres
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
    from ({{ team_restarts() }})
    group by all
),

shooting as (
    select
        match_id,
        team_id,
        count_if(situation = 'penalty') as penalties,
        sum(xg * (situation in ('open_play', 'fast_break'))::integer) as open_play_xg,
        sum(xg * (situation = 'fast_break')::integer) as fast_break_xg,
        sum(xg * (situation in ('corner', 'set_piece', 'direct_free_kick'))::integer) as set_piece_xg,
        count_if(success and situation in ('corner', 'set_piece', 'direct_free_kick')) as set_piece_goals
    from actions
    where league = $league and season = $season and type = 'shot'
    group by all
),

held as not materialized (from possession_chains where league = $league and season = $season),

chains as (
    select
        *,
        -- Won from the opponent in play, within 40 m of their goal. A second ball after the team's own attack is not one.
        began_with in ('tackle', 'interception', 'recovery') and start_x >= 65 and team_id <> lost_by as is_high_turnover
    from held
    left join (select match_id, possession_no + 1 as possession_no, team_id as lost_by from held) using (match_id, possession_no)
),

possessing as (
    select
        match_id,
        team_id,
        count(*) as possessions,
        sum(passes) as chain_passes,
        sum(end_x - start_x) filter (end_seconds > start_seconds) as metres_gained,
        sum(end_seconds - start_seconds) filter (end_x - start_x is not null) as seconds_on_ball,
        count(*) filter (is_high_turnover) as high_turnovers,
        count(*) filter (is_high_turnover and shots > 0) as high_turnover_shots
    from chains
    group by all
),

flanks as (
    select
        match_id,
        team_id,
        sum(xt + cross_xt) as threat,
        sum(if(flank = 'left', xt + cross_xt, 0)) as left_threat,
        sum(if(flank = 'right', xt + cross_xt, 0)) as right_threat
    from team_threat
    where league = $league and season = $season and phase = 'open_play'
    group by all
),

rated as (
    select match_id, team_id, xt, xg, npxg, shots, team_touches as touches
    from team_match_ratings
    where league = $league and season = $season
),

pressing as (
    select match_id, team_id, deep, ppda
    from contexg_features
    where league = $league and season = $season and source = $source
)

select
    sides.*,
    rated.* exclude (match_id, team_id),
    possessing.* exclude (match_id, team_id),
    flanks.* exclude (match_id, team_id),
    coalesce(columns(on_ball.* exclude (match_id, team_id)), 0),
    coalesce(columns(restarts.* exclude (match_id, team_id)), 0),
    if(shots = 0, 0, columns(shooting.* exclude (match_id, team_id))),
    deep,
    if(defensive_actions > 0, nullif(ppda, 0), null) as ppda,
    -- Weighted by these, the matches' PPDA comes to all the passes allowed over all the defensive actions.
    coalesce(passes_allowed, 0) as passes_allowed
from ({{ team_sides() }}) as sides
left join rated using (match_id, team_id)
left join on_ball using (match_id, team_id)
left join allowed using (match_id, opponent_id)
left join restarts using (match_id, team_id)
left join shooting using (match_id, team_id)
left join possessing using (match_id, team_id)
left join flanks using (match_id, team_id)
left join pressing using (match_id, team_id)
