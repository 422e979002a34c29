with named as (
    select match_id, page.home.teamId as team_id, page.home.formations, unnest(page.home.players) as p from pages
    union all
    select match_id, page.away.teamId, page.away.formations, unnest(page.away.players) from pages
),

lined_up as (
    select *, bool_or(p.position in ('DR', 'DL', 'DMR', 'DML')) over (partition by match_id, team_id) as has_full_backs
    from named
    where p.playerId is not null
)

select
    match_id,
    team_id,
    p.playerId as player_id,
    coalesce(p.name, p.playerId::varchar) as player,
    case
        when p.position = 'GK' then 'goalkeeper'
        when p.position = 'DC' then 'centre-back'
        when p.position in ('DR', 'DL', 'DMR', 'DML') then 'full-back'
        -- Beside a back three, the wide midfielders are wing-backs.
        when p.position in ('MR', 'ML') and not has_full_backs then 'full-back'
        when p.position in ('DMC', 'MC') then 'midfielder'
        when p.position in ('MR', 'ML', 'AMC', 'AMR', 'AML', 'FWR', 'FWL') then 'attacking midfielder or winger'
        when p.position = 'FW' then 'forward'
    end as position,
    case
        when p.position like '%R' then 'right'
        when p.position like '%L' then 'left'
        when p.position <> 'Sub' then 'centre'
    end as side,
    coalesce(p.isFirstEleven, false) as started,
    case when p.age between 10 and 70 then p.age end as listed_age,
    null::varchar as full_name,
    null::date as birth_date,
    case when p.shirtNo between 1 and 999 then p.shirtNo end as shirt_number,
    -- A formation lists its eleven first. One that lasts no time is only a step in a double change.
    nullif(array_to_string(regexp_extract_all(if(
        started,
        formations[1],
        [
            shape for shape in formations
            if list_contains(shape.playerIds[:11], p.playerId) and shape.endMinuteExpanded > shape.startMinuteExpanded
        ][1]
    ).formationName, '[1-9]'), '-'), '') as formation,
    case when p.height between 120 and 230 then p.height end as height
from lined_up
