-- Carry recovery. A carry is a player moving the ball at least $shortest metres between gaining control
-- and their next action, so it is the gap between two events when that player had control at both ends.
--
-- Gives a row for each carry, under the `event_no` of the event that it leads into.
with on_the_ball as (
    select *
    from events
    -- These say nothing of where the ball is or who has it. A foul is listed beside the foul won.
    where type not in ('challenge', 'foul', 'substitution_on', 'substitution_off', 'dismissal', 'period_end')
        and not (type in ('tackle', 'duel') and not success)
),

gaps as (
    select
        *,
        lag(struct_pack(match_id, period, seconds, team_id, player_id, type, success, start_x, start_y, end_x, end_y))
            over (order by match_id, event_no) as before
    from on_the_ball
),

in_control as (
    select
        match_id,
        event_no,
        period,
        team_id,
        player_id,
        if(before.type in ('pass', 'carry'), before.end_x, before.start_x) as from_x,
        if(before.type in ('pass', 'carry'), before.end_y, before.start_y) as from_y,
        start_x as to_x,
        start_y as to_y,
        sqrt((to_x - from_x) ** 2 + (to_y - from_y) ** 2) as metres,
        before.seconds as since,
        seconds - before.seconds as gap
    from gaps
    where before.match_id = match_id and before.period = period and before.team_id = team_id
        -- Control at the start: a team-mate's completed pass, or winning the ball. A take-on is its own run.
        and before.success
        and (
            before.type = 'pass' and before.player_id is distinct from player_id
            or before.type in ('recovery', 'interception', 'tackle', 'claim', 'carry') and before.player_id = player_id
        )
        -- Control at the end: not a restart, a header or a first-time touch.
        and type in ('pass', 'shot', 'take_on', 'dispossessed', 'foul_won', 'clearance', 'carry')
        and restart is null
        and body_part is distinct from 'head'
        and not is_first_time
        and player_id is not null
)

select
    match_id,
    event_no,
    period,
    -- When the ball arrived is not recorded, so assume a jog.
    greatest(since, since + gap - metres / 4) as seconds,
    team_id,
    player_id,
    from_x as start_x,
    from_y as start_y,
    to_x as end_x,
    to_y as end_y
from in_control
where metres >= $shortest
    and gap between 0 and 40
    and metres <= 10 * (gap + 1)  -- Faster than anyone runs, allowing for a clock in whole seconds.
