-- Kept short, as the first page loads it: a role is its place in the catalogue's list.
-- A player who moved also has a row for each league and each team, which `scope` names.
with lines as (
    select season, ranked_with, player_id, '' as scope, team, team_ids, league, minutes from player_seasons
    union all
    select season, ranked_with, player_id, scope, team, team_ids, league, minutes from ({{ mover_seasons() }})
)

select
    ranking as part,
    player_id,
    scope,
    player,
    team,
    team_ids,
    league,
    list_position($roles, role) - 1 as role_no,
    -- Upwards, so that no one who is over the bar falls back to it.
    ceil(100 * minutes) / 100 as minutes
from lines
inner join (select season, ranked_with, player_id, player, role from player_seasons) using (season, ranked_with, player_id)
inner join ({{ rankings() }}) using (league, season)
