with spans as ({{ team_spans() }}),

played as (select span, team_id, sum(minutes) / 90 as nineties from spans group by all)

select
    span,
    team_id,
    phase,
    sum(xt / nineties) as xt_per90,
    sum(cross_xt / nineties) as cross_xt_per90,
    sum(xt_conceded / nineties) as xt_conceded_per90,
    sum(cross_xt_conceded / nineties) as cross_xt_conceded_per90
from team_threat
inner join spans using (match_id, team_id)
inner join played using (span, team_id)
where league = $league and season = $season
group by span, team_id, phase
order by phase
