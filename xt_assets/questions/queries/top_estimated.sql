-- An estimate is the player's own, from all matches up to then, whichever league or team the list is of.
select *
from rated
left join (
    select season, ranked_with, player_id, metric, estimate, low as estimate_low, high as estimate_high
    from player_estimates
    where season = $season and metric = $metric
) using (season, ranked_with, player_id, metric)
