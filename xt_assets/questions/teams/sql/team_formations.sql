with starts as (
    select match_id, team_id, min(formation) as formation
    from appearances
    where league = $league and season = $season and started and formation is not null
    group by all
)

select span, team_id, formation, count(*) as matches, max(kickoff)::date::text as last_used
from ({{ team_spans() }})
inner join starts using (match_id, team_id)
group by all
order by matches desc, last_used desc, formation
