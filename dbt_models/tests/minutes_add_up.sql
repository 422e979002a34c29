-- A team plays at most eleven times the match's length, and each minute played is rated.
with matches as ({{ just_loaded('matches') }}),

appearances as ({{ just_loaded('appearances') }}),

ratings as ({{ just_loaded('player_ratings') }}),

by_side as (
    select league, season, match_id, team_id, sum(minutes) as played from appearances group by all
),

by_season as (
    select league, season, team_id, sum(played) as played from by_side group by all
),

rated as (
    select league, season, team_id, sum(minutes) as rated from ratings group by all
)

select team_id
from by_side
inner join matches using (league, season, match_id)
where flag is null and played > 11 * matches.minutes + 1.001
union all
select team_id
from by_season
full join rated using (league, season, team_id)
where abs(coalesce(played, 0) - coalesce(rated, 0)) > 1e-6
