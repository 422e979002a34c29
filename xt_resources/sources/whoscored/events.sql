-- Opta's event and qualifier codes, in the neutral table's words.
with named as (
    select
        *,
        case code
            when 1 then 'pass'
            when 2 then 'pass'  -- OffsidePass
            when 3 then 'take_on'
            when 4 then if(successful, 'foul_won', 'foul')
            when 6 then 'stoppage'  -- CornerAwarded
            when 7 then 'tackle'
            when 8 then 'interception'
            when 10 then if(94 in qualifiers, 'block', 'save')
            when 11 then 'claim'
            when 12 then 'clearance'
            when 13 then 'shot'  -- MissedShots
            when 14 then 'shot'  -- ShotOnPost
            when 15 then 'shot'  -- SavedShot
            when 16 then if(is_own_goal or 28 in qualifiers, 'own_goal', 'shot')
            when 17 then case when card in (32, 33) or list_has_any(qualifiers, [32, 33]) then 'dismissal'
                when card = 31 or 31 in qualifiers then 'booking' end
            when 18 then 'substitution_off'
            when 19 then 'substitution_on'
            when 30 then 'period_end'
            when 41 then 'clearance'  -- Punch
            when 44 then 'aerial'
            when 45 then 'challenge'
            when 49 then 'recovery'
            when 50 then 'dispossessed'
            when 52 then 'claim'  -- KeeperPickup
            when 54 then 'claim'  -- Smother
            when 61 then 'touch'
            when 74 then 'block'  -- BlockedPass
            -- The rest touch no ball: line-ups, errors, offside calls and the like.
        end as type,
        x <> 0 or y <> 0 as is_located
    from opta_events
),

-- KeeperSweeper has no place and touches no ball. It stands just before what the keeper did, or else just after.
sweeps as (
    select distinct match_id, arg_min(near.event_no, list_position([1, 2, 3, -1], near.event_no - mark.event_no)) as event_no
    from opta_events as mark
    inner join named as near using (match_id, player_id)
    where mark.code = 59 and near.event_no - mark.event_no between -1 and 3
        and near.type in ('pass', 'take_on', 'clearance', 'interception', 'tackle', 'block', 'recovery', 'touch', 'claim')
    group by match_id, mark.event_no
)

select
    match_id,
    event_no,
    id::varchar as provider_event_id,
    period,
    seconds,
    team_id,
    player_id,
    case when type = 'shot' then related_player_id end as assister_id,
    -- A copy stripped of its related players says nothing either way.
    type = 'shot' and assister_id is null and 29 not in qualifiers  -- Assisted
    and match_id in (select match_id from opta_events where code between 13 and 16 and related_player_id is not null)
        as is_unassisted,
    type = 'take_on' and not successful and 211 in qualifiers as overran,
    type = 'clearance' and 185 in qualifiers as blocks_cross,
    type = 'shot' and 101 in qualifiers as cleared_off_line,
    type,
    case
        when type = 'shot' then code = 16
        when code = 2 or type in ('dispossessed', 'own_goal') then false  -- Opta calls these successful.
        else successful
    end as success,
    case when is_located then x * 1.05 end as start_x,
    case when is_located then y * 0.68 end as start_y,
    case when end_x <> 0 or end_y <> 0 then end_x * 1.05 end as end_x,
    case when end_x <> 0 or end_y <> 0 then end_y * 0.68 end as end_y,
    case
        when type not in ('pass', 'shot') then null
        when 107 in qualifiers then 'throw_in'
        when 5 in qualifiers or 26 in qualifiers then 'free_kick'
        when 124 in qualifiers then 'goal_kick'
        when 6 in qualifiers or 263 in qualifiers then 'corner'
        when type = 'shot' and 9 in qualifiers then 'penalty'
    end as restart,
    case
        when 3 in qualifiers or 15 in qualifiers then 'head'
        when 107 in qualifiers or 123 in qualifiers or code in (11, 41, 52, 54) then 'hand'
        when 21 in qualifiers then 'other'
        when type in ('pass', 'shot', 'clearance', 'take_on') then 'foot'
    end as body_part,
    case when 72 in qualifiers then 'left' when 20 in qualifiers then 'right' end as foot,
    case when type = 'pass' and (155 in qualifiers or 157 in qualifiers) then 'high' end as pass_height,  -- Chipped, Launch
    type = 'pass' and 2 in qualifiers as is_cross,
    type = 'pass' and 1 in qualifiers as is_long_ball,
    type = 'pass' and 4 in qualifiers as is_through_ball,
    type = 'pass' and 157 in qualifiers as is_launch,
    328 in qualifiers or 108 in qualifiers as is_first_time,  -- FirstTouch, Volley
    code = 2 as is_offside,
    case
        when type <> 'shot' then null
        when 9 in qualifiers then 'penalty'
        when 26 in qualifiers then 'direct_free_kick'
        when 25 in qualifiers then 'corner'
        when 24 in qualifiers or 160 in qualifiers then 'set_piece'
        when 23 in qualifiers then 'fast_break'
        else 'open_play'
    end as situation,
    case
        when type <> 'shot' then null
        when code = 16 then 'goal'
        when code = 14 then 'post'
        when code = 13 then 'off_target'
        when 82 in qualifiers then 'blocked'
        else 'saved'
    end as shot_result,
    null::double as recorded_xg,
    -- The posts are at 45.2 and 54.8, and the bar at 38. A blocked shot's place is only a guess.
    case when shot_result <> 'blocked' then (mouth_y - 50) * 7.32 / 9.6 end as goal_y,
    case when shot_result <> 'blocked' then mouth_z * 2.44 / 38 end as goal_z,
    case
        when code = 11 then 'high_claim'
        when code = 41 then 'punch'
        when sweeps.event_no is not null then 'sweep'
    end as keeper_action
from named
left join sweeps using (match_id, event_no)
where type is not null
order by match_id, event_no
