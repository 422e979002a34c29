-- A team's latest season, its league before any cup.
select league, season, team, is_tournament
from team_ratings
inner join coverage using (league, season)
where team_id = $team_id
    and coalesce(list_contains(string_split($leagues, ','), league), true)
    and season = coalesce($season, season)
order by is_tournament, season desc, league
limit 1
