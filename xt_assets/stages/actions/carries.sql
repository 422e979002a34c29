-- Carry recovery. A carry is a player moving the ball at least $shortest metres between gaining control
-- and their next action, so it is the gap between two events when that player had control at both ends.
-- After a change, `xt evaluate` on a home with recorded carries shows how the score has moved.
--
-- Takes events in match order. Gives a row for each carry, under the `event_no` of the event that it leads into.
-- `gained_no` is that of the event by which the player gained control.
with on_the_ball as (
    select *
    from events
    -- These say nothing of where the ball is or who has it. A foul is listed beside the foul won.
    where type not in ('challenge', 'foul', 'substitution_on', 'substitution_off', 'dismissal', 'period_end')
        and not (type in ('tackle', 'duel') and not success)
),

control as (
    select
        *,
        -- A completed pass gives a team-mate control where it ends.
        success and type = 'pass' as gives_control,
        -- These leave the player in control. A foul won does when the referee plays on. A take-on is missing
        -- because the run that follows belongs to the take-on.
        success and type in ('recovery', 'interception', 'tackle', 'duel', 'claim', 'carry', 'foul_won')
            as takes_control,
        -- These show that the player had control: a heavy touch does, but a deflection does not.
        (type in ('pass', 'shot', 'take_on', 'carry', 'clearance', 'dispossessed', 'foul_won')
            or type = 'touch' and not success)
        and restart is null
        and body_part is distinct from 'head'
        and not is_first_time as shows_control,
        if(type in ('pass', 'carry'), end_x, start_x) as ball_x,
        if(type in ('pass', 'carry'), end_y, start_y) as ball_y,
        -- The least time that a pass can have taken to arrive, at 30 metres a second.
        if(type = 'pass', sqrt((end_x - start_x) ** 2 + (end_y - start_y) ** 2) / 30, 0) as flight
    from on_the_ball
),

gaps as (
    select
        *,
        lag(match_id) over () = match_id and lag(period) over () = period and lag(team_id) over () = team_id
        and if(lag(player_id) over () = player_id, lag(takes_control) over (), lag(gives_control) over ())
            as gained_control,
        lag(event_no) over () as gained_no,
        lag(ball_x) over () as from_x,
        lag(ball_y) over () as from_y,
        lag(seconds) over () as since,
        lag(flight) over () as last_flight
    from control
),

runs as (
    select
        *,
        sqrt((start_x - from_x) ** 2 + (start_y - from_y) ** 2) as metres,
        seconds - since - coalesce(last_flight, 0) as time_on_ball
    from gaps
    where gained_control and shows_control and player_id is not null
)

select
    match_id,
    event_no,
    gained_no,
    period,
    -- When the ball arrived is not recorded, so assume a jog.
    greatest(since, seconds - metres / 4) as seconds,
    team_id,
    player_id,
    from_x as start_x,
    from_y as start_y,
    start_x as end_x,
    start_y as end_y
from runs
where metres >= $shortest
    -- A heavy touch as the ball arrives is a first-time touch.
    and (type != 'touch' or time_on_ball >= 1.5)
    -- A longer wait is a stoppage that nobody recorded.
    and runs.seconds - since between 0 and 30
    -- No faster than anyone runs, allowing for a clock in whole seconds.
    and metres <= $fastest * (time_on_ball + 1)
