-- Only what was done in the leagues, for the team and in the matches asked about is combined.
with spells as materialized (
    select *, ranked_with as pool
    from ({{ sums() }})
    inner join ({{ scope() }}) using (league, season)
    where team_id = coalesce($team_id, team_id)
),

spell_sums as (from spells)

select league, season, ranked_with, player_id, team, matches, minutes, value, low, high, matrix_id
from ({{ combined() }})
inner join ({{ played() }}) using (pool, player_id)
where metric = $metric
