-- Those who played. The events name them, and the line-up files add the names that they go by.
with starting as (
    select match_id, team_id, formation, unnest(starters) as starter from loaded where starters is not null
),

-- A substitute often plays somewhere else than the player replaced.
most_seen as (
    select distinct on (match_id, player_id) match_id, player_id, spot
    from loaded
    where spot is not null
    group by all
    order by match_id, player_id, count(*) desc, spot
),

-- A change of formation is recorded a little after the substitution that brings it.
arrivals as (
    select arrival.match_id, arrival.team_id, arrival.replacement, arg_max(shape.formation, shape.index) as formation
    from (from loaded where replacement.id is not null) as arrival
    left join (from loaded where formation is not null) as shape
        on shape.match_id = arrival.match_id and shape.team_id = arrival.team_id
        and (shape.period, shape.seconds) <= (arrival.period, arrival.seconds + 120)
    group by all
),

played as (
    select
        match_id, team_id, starter.player.id as player_id, starter.player.name as full_name,
        starter.position.id as spot, true as started, formation, starter.jersey_number
    from starting
    union all
    select arrivals.match_id, team_id, replacement.id, replacement.name, most_seen.spot, false, formation, null
    from arrivals
    left join most_seen on most_seen.match_id = arrivals.match_id and most_seen.player_id = replacement.id
),

known_as as (
    select
        match_id,
        player.player_id,
        any_value(nullif(player.player_nickname, '')) as nickname,
        any_value(player.jersey_number) as listed_number,
        any_value(nullif(player.country.name, '')) as nationality
    from (
        select match_id, unnest(team.lineup) as player
        from (
            select
                match_id,
                unnest(from_json(content, '[{"lineup": [
                    {"player_id": "bigint", "player_nickname": "varchar", "jersey_number": "integer", "country": {"name": "varchar"}}
                ]}]')) as team
            from files
        )
    )
    group by all
)

select distinct on (match_id, player_id)
    match_id,
    team_id,
    player_id,
    coalesce(nickname, full_name, 'Player ' || player_id) as player,
    -- StatsBomb numbers the spots from the keeper forwards, and each line from right to left.
    case
        when spot = 1 then 'goalkeeper'
        when spot in (3, 4, 5) then 'centre-back'
        when spot in (2, 6, 7, 8) then 'full-back'
        when spot in (9, 10, 11, 13, 14, 15) then 'midfielder'
        when spot in (12, 16, 17, 18, 19, 20, 21) then 'attacking midfielder or winger'
        when spot in (22, 23, 24, 25) then 'forward'
    end as position,
    case
        when spot in (2, 7, 12, 17) then 'right'
        when spot in (6, 8, 16, 21) then 'left'
        when spot is not null then 'centre'
    end as side,
    started,
    null::integer as listed_age,
    full_name,
    null::date as birth_date,
    nullif(coalesce(jersey_number, listed_number), 0) as shirt_number,
    nullif(array_to_string(regexp_extract_all(formation::varchar, '[1-9]'), '-'), '') as formation,
    nationality
from played
left join known_as using (match_id, player_id)
where player_id is not null and team_id is not null
order by match_id, player_id, started desc, team_id
