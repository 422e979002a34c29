-- Each team's line-ups between its substitutions and red cards, with who had come on and gone off.
with by_side as (
    select match_id, start_second, seconds, unnest([true, false]) as is_home, unnest([home_eleven, away_eleven]) as eleven
    from ({{ stretches() }})
),

spans as (
    select match_id, team_id, team, is_home, eleven, min(start_second) as began, sum(seconds) as seconds
    from by_side
    inner join ({{ sides() }}) using (match_id, is_home)
    group by all
),

-- The changes that make an eleven take up to a minute each, so it is those on the pitch as it ends.
members as (
    select
        match_id, team_id, eleven,
        list(player_id order by list_position({{ positions() }}, position), player_id) as player_ids,
        -- A red card leaves no known formation.
        if(count(*) = 11, arg_max_null(formation, on_second), null) as formation
    from spans
    inner join (select * exclude (minutes) from ({{ spells() }}) where {{ chosen() }}) using (match_id, team_id)
    where on_second <= began + seconds - 0.02 and began + seconds - 0.02 < off_second
    group by all
),

squads as (
    select
        match_id,
        map(list(player_id), list(player)) as names,
        map(list(player_id), list(on_minute)) as on_at,
        map(list(player_id), list(off_minute)) as off_at
    from ({{ match_squads() }})
    group by all
),

compared as (
    select *, lag(player_ids, 1, player_ids) over (partition by match_id, team_id order by eleven) as earlier
    from spans
    inner join members using (match_id, team_id, eleven)
)

select
    match_id,
    team_id,
    team,
    is_home,
    eleven,
    coalesce(
        [off_at[id] for id in earlier if not list_contains(player_ids, id)][1],
        [on_at[id] for id in player_ids if not list_contains(earlier, id)][1],
        '1'
    ) as from_minute,
    seconds / 60 as minutes,
    len(player_ids) as players,
    formation,
    nullif(array_to_string([names[id] for id in player_ids if not list_contains(earlier, id)], ', '), '') as came_on,
    nullif(array_to_string([names[id] for id in earlier if not list_contains(player_ids, id)], ', '), '') as went_off,
    player_ids
from compared
inner join squads using (match_id)
order by match_id, is_home desc, eleven
