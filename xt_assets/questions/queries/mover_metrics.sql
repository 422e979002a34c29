with spell_sums as (
    select sums.*, pool
    from rating_sums as sums
    inner join ({{ mover_spells() }}) using (league, season, team_id, player_id)
    where is_ranked
)

select * exclude (pool), pool.* from ({{ combined() }}) semi join metrics using (metric)
