-- A competition's events, flat, with Wyscout's codes and tags given names.
with stored as (
    select
        *,
        -- An offside has no sub-event.
        coalesce(subEventId, eventId * 10) as code,
        coalesce(list_transform(tags, lambda tag: tag.id), []) as tag_ids,
        case
            when code in (33, 35, 100) then list_filter(tag_ids, lambda id: id between 1201 and 1223)[1]
        end as goal_mouth
    from read_json(
        $file,
        format = 'array',
        compression = 'zstd',
        -- A value of the wrong type becomes null, which costs its match and not the season.
        ignore_errors = true,
        columns = {
            id: 'bigint',
            matchId: 'bigint',
            matchPeriod: 'varchar',
            eventSec: 'double',
            teamId: 'bigint',
            playerId: 'bigint',
            eventId: 'integer',
            subEventId: 'integer',
            tags: 'struct(id smallint)[]',
            positions: 'struct(x smallint, y smallint)[]'
        }
    )
)

select
    matchId as match_id,
    id,
    list_position(['1H', '2H', 'E1', 'E2', 'P'], matchPeriod) as period,
    eventSec as seconds,
    teamId as team_id,
    nullif(playerId, 0) as player_id,
    code,
    positions[1].x as x,
    positions[1].y as y,
    positions[2].x as to_x,
    positions[2].y as to_y,
    101 in tag_ids as is_goal,
    102 in tag_ids as is_own_goal,
    301 in tag_ids as is_assist,
    302 in tag_ids as is_key_pass,
    case when 401 in tag_ids then 'left' when 402 in tag_ids then 'right' end as foot,
    403 in tag_ids as is_headed,
    501 in tag_ids or 502 in tag_ids as is_into_space,
    503 in tag_ids or 504 in tag_ids as is_take_on,
    701 in tag_ids as is_lost,
    703 in tag_ids as is_won,
    801 in tag_ids as is_high,
    901 in tag_ids as is_through,
    -- A tag names one ninth of the goal, from 1201: low centre, low right, centre, left, low left, right, top centre,
    -- top left and top right. The shot is put in the middle of it.
    case when goal_mouth <= 1209 then [0, -1, 0, 1, 1, -1, 0, 1, -1][goal_mouth - 1200] * 2.44::double end as goal_y,
    case when goal_mouth <= 1209 then [1, 1, 3, 3, 1, 3, 5, 5, 5][goal_mouth - 1200] * 2.44::double / 6 end as goal_z,
    coalesce(goal_mouth between 1201 and 1209, false) as is_on_target,
    coalesce(goal_mouth between 1217 and 1223, false) as is_woodwork,
    1302 in tag_ids as is_missed_ball,
    1401 in tag_ids as is_interception,
    1701 in tag_ids or 1703 in tag_ids as is_red_card,
    1702 in tag_ids as is_yellow_card,
    1801 in tag_ids as is_accurate,
    1901 in tag_ids as is_counter_attack,
    2101 in tag_ids as is_blocked
from stored
