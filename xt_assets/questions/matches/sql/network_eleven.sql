-- A match's starters, or a season's most used. A network of one match in a home names its own eleven instead.
with squad as (
    select
        {{ occasion() }} as occasion,
        team_id,
        player_id,
        min(player) as player,
        coalesce(avg((position = 'goalkeeper')::integer) > 0.5, false) as keeps_goal,
        max(count(*)) over (partition by occasion, team_id) = 1 and bool_or(started) as is_starter,
        sum(minutes) as minutes
    from ({{ match_squads() }})
    group by occasion, team_id, player_id
),

-- Two goalkeepers who shared a season cannot both be in the eleven, or both be left out.
with_one_keeper as (
    from squad
    qualify not keeps_goal or row_number() over (
        partition by occasion, team_id, keeps_goal order by is_starter desc, minutes desc, player_id
    ) = 1
)

select occasion, team_id, player_id, player
from with_one_keeper
qualify row_number() over (
    partition by occasion, team_id order by keeps_goal desc, is_starter desc, minutes desc, player_id
) <= 11
