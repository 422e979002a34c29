-- Wyscout's events in the neutral terms. `play` is load_events.sql with the surroundings that play.py adds.
with typed as (
    select
        *,
        code between 80 and 86 or code in (30, 31, 32, 34, 36) as is_pass,
        case
            when is_own_goal then 'own_goal'
            -- The goal tag is also on the keeper who was beaten, and who never touched the ball.
            when code in (90, 91) then if(is_goal, null, 'save')
            -- A corner or a cross that goes straight in is a shot too.
            when is_goal or code in (33, 35, 100) then 'shot'
            when is_pass then 'pass'
            when kind = 'air duel' then 'aerial'
            when kind = 'loose ball duel' then 'duel'
            when kind = 'attacking duel' then case
                when is_take_on then 'take_on'
                -- A dribble into space often only makes room for a pass, which beats no one.
                when is_into_space and (is_lost or is_won and plays_next and gains_ground) then 'take_on'
                when is_lost or not (is_won or keeps_ball) then if(had_ball, 'dispossessed', 'duel')
                when not plays_next then 'duel'
                when not (was_passed_to or (had_ball and played_last)) then 'recovery'
                -- Otherwise the player only held off an opponent, and their carry goes on.
            end
            when kind = 'defending duel' then case
                when is_won or (keeps_ball and not is_lost and not had_ball) then 'tackle'
                when is_take_on then 'challenge'
            end
            when kind = 'touch' then case
                when is_interception then if(follows_block, 'block', 'interception')
                when is_missed_ball or not plays_next then 'touch'
                when not (was_passed_to or played_last) then 'recovery'
                -- Otherwise it is the first touch of a carry.
            end
            when kind = 'acceleration' then 'carry'
            when kind = 'clearance' then 'clearance'
            when kind = 'keeper off the line' then if(plays_next, 'claim', null)
            when code in (20, 21, 25, 27) then 'foul'
            when code in (50, 51, 60) then 'stoppage'
        end as type,
        -- Two corners of the pitch stand for "no position", though a corner kick can start in one.
        x = y and x in (0, 100) and kind != 'corner' or type = 'stoppage' as has_no_start,
        -- A move's end is only the place of the next event. That is no guide if the runner is not there, or is far
        -- away a moment later, or if no team-mate plays on from a duel that comes too late or too soon for the pass.
        sqrt((1.05 * (to_x - x)) ** 2 + (0.68 * (to_y - y)) ** 2) as metres,
        type = 'carry' and (not runs_on or jumps_on)
        or is_accurate and precedes_duel and not (keeps_ball and play_goes_on)
        and (until_next > 10 or metres > 35 * (until_next + 0.5)) as loses_track,
        to_x = to_y and to_x in (0, 100) or type not in ('pass', 'carry', 'clearance') or coalesce(loses_track, false)
            as has_no_end
    from play
)

select
    match_id,
    place,
    id::varchar as provider_event_id,
    period,
    seconds,
    team_id,
    player_id,
    case when type = 'shot' then if(is_goal, last_assister_id, last_key_passer_id) end as assister_id,
    -- Wyscout tags every assist, but only the best of the passes before other shots.
    type = 'shot' and is_goal and assister_id is null
    and match_id in (select match_id from play where is_assist or is_key_pass) as is_unassisted,
    type,
    case
        when type = 'shot' then is_goal
        when type = 'pass' then not precedes_offside and if(kind = 'goal kick', keeps_ball and play_goes_on, is_accurate)
        when type = 'aerial' then is_won
        when type = 'take_on' then is_won
        when type = 'duel' then is_won or (keeps_ball and not is_lost)
        when type in ('tackle', 'interception') then keeps_ball
        when type = 'touch' then not is_missed_ball and (keeps_ball or not was_passed_to)
        else type not in ('own_goal', 'dispossessed', 'challenge', 'foul')
    end as success,
    case
        when kind = 'goal kick' then 5.5
        when not has_no_start and x is not null then least(greatest(x, 0), 100) * 105 / 100
    end as start_x,
    case
        when kind = 'goal kick' then 34
        when not has_no_start and y is not null then (100 - least(greatest(y, 0), 100)) * 68 / 100
    end as start_y,
    case when not has_no_end then least(greatest(to_x, 0), 100) * 105 / 100 end as end_x,
    case when not has_no_end then (100 - least(greatest(to_y, 0), 100)) * 68 / 100 end as end_y,
    case
        when code not between 30 and 36 then null
        when kind = 'corner' then 'corner'
        when kind = 'goal kick' then 'goal_kick'
        when kind = 'penalty' then 'penalty'
        when kind = 'throw-in' then 'throw_in'
        else 'free_kick'
    end as restart,
    case
        when is_headed or kind = 'head pass' then 'head'
        when kind in ('hand pass', 'throw-in') then 'hand'
        when type in ('pass', 'shot') then 'foot'
    end as body_part,
    case when type in ('pass', 'shot') then foot end as foot,
    case when type = 'pass' and (is_high or kind in ('high pass', 'launch')) then 'high' end as pass_height,
    type = 'pass' and (kind in ('cross', 'free kick cross') or (kind = 'corner' and is_high)) as is_cross,
    type = 'pass' and kind in ('high pass', 'launch') as is_long_ball,
    type = 'pass' and is_through as is_through_ball,
    type = 'pass' and kind = 'launch' as is_launch,
    is_interception and type in ('pass', 'shot', 'clearance') as is_first_time,
    type = 'pass' and precedes_offside as is_offside,
    case
        when type != 'shot' then null
        when kind = 'penalty' then 'penalty'
        when kind = 'corner' then 'corner'
        when restart is not null then 'direct_free_kick'
        when is_counter_attack then 'fast_break'
        when not took_last_restart then 'open_play'
        when last_restart = 'corner' and since_restart <= 10 then 'corner'
        when last_restart in ('free kick cross', 'free kick shot') and since_restart <= 8 then 'set_piece'
        when last_restart = 'free kick' and since_restart <= 5 then 'set_piece'
        else 'open_play'
    end as situation,
    case
        when type != 'shot' then null
        when is_goal then 'goal'
        when is_blocked then 'blocked'
        when is_woodwork then 'post'
        when is_accurate or is_on_target then 'saved'
        else 'off_target'
    end as shot_result,
    case when shot_result != 'blocked' then goal_y end as goal_y,
    case when shot_result != 'blocked' then goal_z end as goal_z,
    -- Wyscout tells neither a punch nor a sweep from any other clearance.
    case when type = 'claim' and follows_high_ball then 'high_claim' end as keeper_action,
    -- Two events that Wyscout folds into another.
    is_interception and type in ('pass', 'carry', 'take_on') and body_part is distinct from 'head'
    and kind != 'hand pass' as starts_with_interception,
    fouled_player_id
from typed
where type is not null
