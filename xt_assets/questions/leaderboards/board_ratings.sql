-- Every line under every metric. A whole season is published, and a part of one is added up by the same rule.
with spell_sums as (
    select sums.*, line as pool
    from (select line, player_id, unnest(clubs) as club from lines where not is_whole)
    inner join clubs using (club)
    inner join rating_sums as sums using (league, season, team_id, player_id)
    where is_ranked and sums.season = $season
)

select line, metric, value, low, high
from player_metrics
inner join lines using (season, ranked_with, player_id)
where is_whole and season = $season and ranked_with = $ranked_with
union all
select pool, metric, value, low, high from ({{ combined() }}) semi join metrics using (metric)
