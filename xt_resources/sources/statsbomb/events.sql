-- StatsBomb's events in the neutral terms. Receipts are left out, and pressures go to a table of their own.
with key_passes as (
    select match_id, id as key_pass_id, min(player_id) as assister_id
    from loaded
    where id in (select key_pass_id from loaded)
    group by all
),

typed as (
    select
        *,
        case kind
            when 'Pass' then 'pass'
            when 'Carry' then 'carry'
            when 'Dribble' then 'take_on'
            when 'Dribbled Past' then 'challenge'
            when 'Shot' then 'shot'
            when 'Own Goal Against' then 'own_goal'
            when 'Clearance' then 'clearance'
            when 'Interception' then 'interception'
            when 'Block' then if(is_deflection, 'touch', 'block')
            when 'Duel' then if(detail = 'Tackle', 'tackle', 'aerial')
            when '50/50' then 'duel'
            when 'Ball Recovery' then 'recovery'
            when 'Miscontrol' then 'touch'
            when 'Dispossessed' then 'dispossessed'
            when 'Foul Committed' then 'foul'
            when 'Foul Won' then 'foul_won'
            when 'Goal Keeper' then case
                when detail like '%Save%' then 'save'
                when detail = 'Punch' or (detail = 'Keeper Sweeper' and outcome = 'Clear') then 'clearance'
                when detail in ('Collected', 'Smother', 'Keeper Sweeper') then 'claim'
                -- Otherwise the keeper faced a shot and did not touch it.
            end
            when 'Offside' then 'stoppage'
            when 'Referee Ball-Drop' then 'stoppage'
            when 'Injury Stoppage' then if(play_goes_on, null, 'stoppage')
            when 'Substitution' then 'substitution_off'
            when 'Half End' then 'period_end'
        end as type,
        x * 105 / 120 as start_x,
        (80 - y) * 68 / 80 as start_y,
        -- A saved shot ends at the keeper, so its line is carried on to the goal. Where that would miss, as often in
        -- the older matches, the end was marked in the goal's mouth already.
        y + (shot_y - y) * (120 - x) / nullif(shot_x - x, 0) as heading_y,
        case
            when shot_z is null then null
            when outcome like 'Saved%' and shot_x - x >= 1 and abs(heading_y - 40) <= 4 then heading_y
            else shot_y
        end as mouth_y
    from loaded
    left join key_passes using (match_id, key_pass_id)
    where period <= 4
),

recorded as (
    select
        match_id,
        3 * index + 1 as event_no,
        period,
        seconds,
        team_id,
        player_id,
        assister_id,
        type = 'shot' and key_pass_id is null and match_id in (select match_id from key_passes) as is_unassisted,
        type,
        case
            when type = 'pass' then outcome = ''
            when type = 'shot' then outcome = 'Goal'
            when type = 'take_on' then outcome = 'Complete'
            when type in ('tackle', 'interception', 'duel')
                then outcome in ('Won', 'Success', 'Success In Play', 'Success Out', 'Success To Team')
            when type in ('recovery', 'claim') then outcome not in ('Fail', 'Lost', 'Lost In Play', 'Lost Out')
            when type = 'touch' then kind = 'Block'
            else type not in ('own_goal', 'challenge', 'aerial', 'dispossessed', 'foul')
        end as success,
        start_x,
        start_y,
        to_x * 105 / 120 as end_x,
        (80 - to_y) * 68 / 80 as end_y,
        case detail
            when 'Kick Off' then 'kick_off'
            when 'Throw-in' then 'throw_in'
            when 'Goal Kick' then 'goal_kick'
            when 'Free Kick' then 'free_kick'
            when 'Corner' then 'corner'
            when 'Penalty' then 'penalty'
        end as restart,
        case
            when played_with = 'Head' then 'head'
            when played_with = 'Keeper Arm' or detail in ('Throw-in', 'Punch') then 'hand'
            when played_with in ('Left Foot', 'Right Foot', 'Drop Kick') then 'foot'
            when played_with is not null then 'other'
        end as body_part,
        case played_with when 'Left Foot' then 'left' when 'Right Foot' then 'right' end as foot,
        pass_height,
        intended_receiver_id,
        id as provider_event_id,
        -- Only the pressed are marked, so a match with no mark at all has lost them.
        case
            when match_id in (select match_id from loaded where under_pressure) then coalesce(under_pressure, false)
        end as under_pressure,
        type = 'pass' and (is_crossed or (detail = 'Corner' and is_high)) as is_cross,
        is_high as is_long_ball,
        is_through as is_through_ball,
        false as is_launch,
        -- A pass of these two types is played at once, from a loose or an intercepted ball.
        first_time or won_in_air or detail in ('Recovery', 'Interception') as is_first_time,
        outcome = 'Pass Offside' as is_offside,
        -- StatsBomb's other patterns last for a whole possession, so set pieces are left to the shared rule.
        case
            when type != 'shot' then null
            when detail = 'Penalty' then 'penalty'
            when detail = 'Free Kick' then 'direct_free_kick'
            when detail = 'Corner' then 'corner'
            when is_counter_attack then 'fast_break'
        end as situation,
        case
            when type != 'shot' then null
            when outcome = 'Goal' then 'goal'
            when outcome = 'Blocked' then 'blocked'
            when outcome = 'Post' then 'post'
            when outcome in ('Saved', 'Saved to Post', 'Saved To Post') then 'saved'
            else 'off_target'
        end as shot_result,
        recorded_xg,
        -- The goal is 8 yards wide, and a shot that had to be saved was heading inside it.
        case
            when mouth_y is null or shot_result = 'blocked' then null
            when shot_result = 'saved' then least(greatest(40 - mouth_y, -4), 4)
            else 40 - mouth_y
        end * 7.32 / 8 as goal_y,
        case when shot_result != 'blocked' then shot_z * 7.32 / 8 end as goal_z,
        case detail
            when 'Collected' then 'high_claim'
            when 'Punch' then 'punch'
            when 'Keeper Sweeper' then 'sweep'
        end as keeper_action
    from typed
    where type is not null
),

-- What StatsBomb folds into another event.
implied as (
    select
        match_id, 3 * index as event_no, period, seconds, team_id, player_id, start_x, start_y,
        if(won_in_air, 'aerial', 'interception') as type,
        coalesce(won_in_air, false) or outcome = '' as success
    from typed
    where won_in_air or detail = 'Interception'
    union all by name
    select
        match_id, 3 * index + 2 as event_no, period, seconds, team_id,
        coalesce(replacement.id, player_id) as player_id,
        case when is_red_card then 'dismissal' when is_yellow_card then 'booking' else 'substitution_on' end as type,
        true as success
    from typed
    where is_red_card or is_yellow_card or replacement.id is not null
)

from recorded
union all by name
from implied
order by match_id, event_no
