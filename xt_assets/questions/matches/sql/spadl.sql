-- Actions as socceraction's converters give them. One with no player or place has no `action_id`.
with neighboured as (
    select
        -- Wyscout gives no place for a save.
        * replace (
            if(start_x is null and type in ('save', 'claim'), 0, start_x) as start_x,
            if(start_y is null and type in ('save', 'claim'), 34, start_y) as start_y
        ),
        -- SPADL has a card only as the result of a foul, which comes a little before the card is shown.
        match_second >= sent_off_at - 180
            and action_no = max(action_no) filter (type = 'foul') over (partition by match_id, player_id) as is_sending_off,
        lag(type) over play = 'shot' as follows_shot,
        lag(is_cross) over play and lag(team_id) over play <> team_id as follows_their_cross,
        lead(team_id) over play = team_id as keeps_ball,
        -- In this team's direction of play.
        if(keeps_ball, lead(start_x) over play, 105 - lead(start_x) over play) as next_x,
        if(keeps_ball, lead(start_y) over play, 68 - lead(start_y) over play) as next_y,
        lead(type) over play in ('save', 'block') as is_stopped
    from actions
    left join (select match_id, player_id, off_second as sent_off_at from appearances where sent_off) using (match_id, player_id)
    where match_id in (select unnest($match_ids::bigint[]))
    window play as (partition by match_id, period order by action_no)
),

named as (
    select
        *,
        case type
            when 'pass' then case
                when restart = 'throw_in' then 'throw_in'
                when restart = 'free_kick' then if(is_cross or is_long_ball, 'freekick_crossed', 'freekick_short')
                when restart = 'corner' then if(is_cross, 'corner_crossed', 'corner_short')
                when restart = 'goal_kick' then 'goalkick'
                else if(is_cross, 'cross', 'pass')
            end
            when 'shot' then case restart
                when 'penalty' then 'shot_penalty' when 'free_kick' then 'shot_freekick' else 'shot'
            end
            when 'carry' then 'dribble'
            when 'take_on' then 'take_on'
            when 'foul' then 'foul'
            when 'tackle' then 'tackle'
            when 'interception' then 'interception'
            when 'block' then if(follows_shot, null, 'interception')
            when 'save' then 'keeper_save'
            when 'claim' then if(follows_their_cross, 'keeper_claim', 'keeper_pick_up')
            when 'clearance' then if(body_part = 'hand', 'keeper_punch', 'clearance')
            when 'touch' then if(success, null, 'bad_touch')
            when 'own_goal' then 'bad_touch'
            -- SPADL has no recovery, deflection, being dispossessed or being fouled.
        end as type_name,
        case
            when type = 'own_goal' then 'owngoal'
            when is_offside then 'offside'
            when type = 'foul' then if(is_sending_off, 'red_card', 'fail')
            else if(success and (type_name <> 'interception' or keeps_ball), 'success', 'fail')
        end as result_name,
        case
            when body_part in ('foot', 'head') then body_part
            when body_part is not null or type in ('save', 'claim') or restart = 'throw_in' then 'other'
            else 'foot'
        end as bodypart_name,
        -- SPADL needs an end for every action.
        case
            when end_x is not null and end_y is not null then [end_x, end_y]
            when type = 'own_goal' then [0, 34]
            when (type in ('pass', 'clearance') or (type = 'shot' and not success and is_stopped))
                and next_x is not null and next_y is not null then [next_x, next_y]
            when type = 'shot' then [105, 34]
            else [start_x, start_y]
        end as ends,
        not (is_home or $left_to_right) as is_turned,
        player_id is not null and start_x is not null and start_y is not null as is_whole
    from neighboured
)

select
    match_id as game_id,
    action_no as original_event_id,
    if(is_whole, row_number() over (partition by match_id, is_whole order by action_no) - 1, null) as action_id,
    period::bigint as period_id,
    greatest(seconds, 0) as time_seconds,
    team_id,
    player_id,
    if(is_turned, 105 - start_x, start_x) as start_x,
    if(is_turned, 68 - start_y, start_y) as start_y,
    if(is_turned, 105 - ends[1], ends[1]) as end_x,
    if(is_turned, 68 - ends[2], ends[2]) as end_y,
    list_position(['foot', 'head', 'other'], bodypart_name)::bigint - 1 as bodypart_id,
    bodypart_name,
    list_position(
        [
            'pass', 'cross', 'throw_in', 'freekick_crossed', 'freekick_short', 'corner_crossed', 'corner_short',
            'take_on', 'foul', 'tackle', 'interception', 'shot', 'shot_penalty', 'shot_freekick', 'keeper_save',
            'keeper_claim', 'keeper_punch', 'keeper_pick_up', 'clearance', 'bad_touch', 'non_action', 'dribble',
            'goalkick'
        ],
        type_name
    )::bigint - 1 as type_id,
    type_name,
    list_position(['fail', 'success', 'offside', 'owngoal', 'yellow_card', 'red_card'], result_name)::bigint - 1 as result_id,
    result_name
from named
inner join matches using (league, season, match_id)
where type_name is not null
order by kickoff, match_id, action_no
