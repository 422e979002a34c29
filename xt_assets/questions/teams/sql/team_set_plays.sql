-- A row for each set piece taken and for each shot from one, with the set piece's taker and a corner's zone.
with restarts as materialized (
    select
        *,
        case
            when kind <> 'corner' or end_x is null or end_y is null then null
            -- Metres from the middle of the goal towards the corner flag, whichever side it is taken from.
            when (end_y - 34) * sign(start_y - 34) > if(end_x >= 88.5, 20.16, 9.16) then 'short'
            when end_x < 88.5 then 'outside the box'
            when (end_y - 34) * sign(start_y - 34) > 3 then 'near post'
            when (end_y - 34) * sign(start_y - 34) >= -3 then 'centre'
            else 'far post'
        end as zone
    from staging.team_restarts
    where league = $league and season = $season
),

shots as materialized (
    select match_id, team_id, action_no, player_id, situation, body_part, success, xg
    from actions
    where league = $league and season = $season and type = 'shot' and situation not in ('open_play', 'fast_break')
),

last_restarts as (
    select match_id, shots.action_no, max(restarts.action_no) as restart_no
    from shots
    inner join restarts using (match_id, team_id)
    where restarts.action_no <= shots.action_no
    group by all
)

select
    match_id,
    team_id,
    kind,
    zone,
    player_id as taker_id,
    if(is_into_box, receiver_id, null) as target_id,
    1 as taken,
    if(kind = 'corner', (start_y > 34)::integer, null) as from_left,
    0 as shots,
    0 as headers,
    0 as goals,
    0 as xg
from restarts
where is_delivery
union all
select
    shots.match_id,
    shots.team_id,
    -- Providers do not say whether a `set_piece` was a free kick or a throw, so the team's last restart does.
    case when situation <> 'set_piece' then situation when restart = 'throw_in' then restart else 'free_kick' end as led_from,
    if(kind = led_from, zone, null),
    if(kind = led_from and is_delivery, restarts.player_id, null),
    if(led_from in ('penalty', 'direct_free_kick'), null, shots.player_id),
    0,
    null,
    1,
    coalesce(body_part = 'head', false)::integer,
    success::integer,
    xg
from shots
left join last_restarts using (match_id, action_no)
left join restarts on shots.match_id = restarts.match_id and restart_no = restarts.action_no
