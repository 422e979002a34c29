select *
from rating_sums
inner join (select league, season, team_id, team from team_ratings) using (league, season, team_id)
where is_ranked and metric = $rate and season = $season
