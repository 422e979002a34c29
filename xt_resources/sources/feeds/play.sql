-- Settles what an event leaves open, by the play before and after it. `converted` has the rows of feed.py.
with numbered as (
    select
        *,
        -- Someone plays the ball, which tells whose it is. A duel names both sides, so it does not.
        case when type in (
            'pass', 'shot', 'carry', 'clearance', 'interception', 'block', 'recovery', 'touch', 'contact', 'save', 'claim'
        ) then {
            'team': team_id, 'player': player_id, 'is_restart': restart is not null, 'shot_result': shot_result,
            'finds_team_mate': type = 'pass' and success is not false,
            'is_high_ball': is_cross or is_long_ball or restart = 'corner'
        } end as play,
        case when is_key_pass or is_assist or type = 'shot' then {
            'team': team_id, 'player': player_id, 'seconds': seconds, 'is_pass': type != 'shot', 'is_assist': is_assist
        } end as set_up
    from converted
    where period between 1 and 4
),

surrounded as (
    select
        *,
        lag(play ignore nulls) over in_period as last_play,
        lead(play ignore nulls) over in_period as next_play,
        lag(set_up ignore nulls) over in_period as last_set_up,
        type = 'pass' and lead(type) over in_period = 'offside' and lead(team_id) over in_period = team_id
            as precedes_offside
    from numbered
    window in_period as (partition by match_id, period order by event_no)
),

related as (
    select
        *,
        coalesce(last_play.team = team_id, false) as had_ball,
        coalesce(had_ball and last_play.finds_team_mate, false) as was_passed_to,
        coalesce(last_play.player = player_id, false) as played_last,
        coalesce(next_play.team = team_id, false) as keeps_ball,
        coalesce(next_play.player = player_id and not next_play.is_restart, false) as plays_next
    from surrounded
),

settled as (
    select
        *,
        case type
            -- A player who was passed to and plays on has only begun a carry, which is recovered later.
            when 'contact' then case
                when not plays_next then 'touch'
                when not (was_passed_to or played_last) then 'recovery'
            end
            when 'holding' then case
                when not coalesce(success, keeps_ball) then if(had_ball, 'dispossessed', 'duel')
                when not plays_next then 'duel'
                when not (was_passed_to or played_last) then 'recovery'
            end
            when 'catch' then case
                when not had_ball and last_play.shot_result = 'saved' then 'save'
                when plays_next then 'claim'
            end
            when 'offside' then 'stoppage'
            -- A duel with no winner is a tackle only if the ball changes sides.
            when 'tackle' then if(success is null and (had_ball or not keeps_ball), null, 'tackle')
            else type
        end as settled_type,
        -- A pass sets up its team's next shot, within half a minute.
        case when type = 'shot' and is_unassisted is null and last_set_up.is_pass and last_set_up.team = team_id
            and last_set_up.player != player_id and seconds - last_set_up.seconds <= 30
            and (last_set_up.is_assist or not success) then last_set_up.player
        end as passer_id
    from related
)

select
    * replace (
        settled_type as type,
        greatest(seconds, 0) as seconds,
        case
            when precedes_offside then false
            when settled_type in ('recovery', 'claim', 'save') then coalesce(success, true)
            when type = 'contact' then keeps_ball or not was_passed_to
            when type = 'pass' then coalesce(success, keeps_ball and not next_play.is_restart)
            else coalesce(success, keeps_ball)
        end as success,
        coalesce(is_offside or precedes_offside, false) as is_offside,
        coalesce(assister_id, passer_id) as assister_id,
        coalesce(is_unassisted, type = 'shot' and success and passer_id is null) as is_unassisted,
        coalesce(body_part, case when type in ('pass', 'shot') then 'foot' end) as body_part,
        case when settled_type = 'pass' then pass_height end as pass_height,
        case when recorded_xg between 0 and 1 then recorded_xg end as recorded_xg,
        case when shot_result != 'blocked' then goal_y end as goal_y,
        case when shot_result != 'blocked' then goal_z end as goal_z,
        case
            when type != 'catch' then keeper_action
            when settled_type = 'claim' and not had_ball and last_play.is_high_ball then 'high_claim'
        end as keeper_action
    )
from settled
where settled_type is not null
order by match_id, event_no
