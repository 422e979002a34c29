-- A list counts what was done in its leagues or for its team, so a player who moved has a line for each set of clubs.
with own as (
    select
        clubs.*,
        player_id,
        matches,
        minutes,
        row_number() over (partition by player_id order by club) - 1 as spell_no,
        count(*) over (partition by player_id) as spells
    from player_ratings
    inner join clubs using (league, season, team_id)
),

sets as (
    select player_id, list(club order by club) as pool from own group by player_id
    union
    select player_id, list(club order by club) from own where spells > 1 group by player_id, league
    union
    select player_id, [club] from own where spells > 1
    union
    -- Every other mixture. No one plays for more than a few teams in a season.
    select player_id, list(club order by club)
    from (from own where spells between 3 and 8), range(256) as mixtures (mixture)
    where (mixture >> spell_no) & 1 = 1
    group by player_id, mixture
),

spells as (from sets inner join own using (player_id) where list_contains(pool, club))

select
    (row_number() over (order by player_id, len(pool) desc, pool) - 1)::integer as line,
    season,
    ranked_with,
    player_id,
    player,
    role,
    role_side,
    roles_played,
    age,
    len(pool) = max(len(pool)) over (partition by player_id) as is_whole,
    -- The busiest first, as a list names them.
    list_transform(
        list_sort(list_transform(pool, lambda club: [list_position(lines.team_ids, team_of[club + 1]), club])),
        lambda pair: pair[2]
    ) as clubs,
    lines.league,
    lines.matches,
    lines.minutes
from ({{ played() }}) as lines
inner join player_seasons using (season, ranked_with, player_id)
cross join (select list(team_id order by club) as team_of from clubs)
order by line
