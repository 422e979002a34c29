with played as (
    select minutes / 90 as nineties from team_ratings where league = $league and season = $season and team_id = $team_id
)

select
    phase,
    sum(xt / nineties) as xt_per90,
    sum(cross_xt / nineties) as cross_xt_per90,
    sum(xt_conceded / nineties) as xt_conceded_per90,
    sum(cross_xt_conceded / nineties) as cross_xt_conceded_per90
from team_threat, played
where league = $league and season = $season and team_id = $team_id
group by phase
order by phase
