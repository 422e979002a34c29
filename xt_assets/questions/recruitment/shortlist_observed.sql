-- Several ratings at once, over only what was done in the leagues and for the team asked about, as in `done_as_asked.sql`.
with spell_sums as (
    select *, ranked_with as pool
    from rating_sums
    inner join ({{ scope() }}) using (league, season)
    where is_ranked and season = $season and list_contains($rates, metric) and team_id = coalesce($team_id, team_id)
)

select metric, player_id, value, low, high from ({{ combined() }})
