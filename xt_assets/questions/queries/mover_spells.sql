-- A league's or a team's list counts what was done there, so a player who moved has other figures in each.
-- A row for each such player's team and each `scope` that it counts towards: `league`, and `league/team_id`.
with movers as (
    select league, season, ranked_with, team_id, team, player_id, matches, minutes
    from player_ratings
    inner join coverage using (league, season)
    qualify count(*) over (partition by season, ranked_with, player_id) > 1
)

select *, {'league': league, 'season': season, 'scope': scope} as pool
from movers, unnest([league, league || '/' || team_id]) as scopes (scope)
