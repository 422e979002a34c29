-- The teams of one ranking, numbered. A team that is in two of its leagues is there twice.
select (row_number() over (order by league, team_id) - 1)::integer as club, league, season, ranked_with, team_id, team
from team_ratings
inner join coverage using (league, season)
where season = $season and ranked_with = $ranked_with
order by club
