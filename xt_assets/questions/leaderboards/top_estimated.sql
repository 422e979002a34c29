-- An estimate is the player's own, from all matches up to then, whichever league or team the list is of.
-- A list of form has none, as the estimate may know matches after its window.
select *
from rated
left join (
    select season, ranked_with, player_id, metric, estimate, low as estimate_low, high as estimate_high
    from player_estimates
    where season = $season and metric = $metric and not $by_form
) using (season, ranked_with, player_id, metric)
where estimate is not null or $in_league is null
