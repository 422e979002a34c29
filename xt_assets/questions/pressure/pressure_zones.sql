-- A player's or a team's pressures in 6 zones along the pitch and 5 across. The team attacks towards x = 105.
with own as (
    select *, least(floor(x / 17.5), 5) as along, least(floor(y / 13.6), 4) as across
    from pressures
    where {{ subject_matches() }} and {{ kind() }}_id = $id
)

select
    17.5::double * along as x0,
    17.5::double * (along + 1) as x1,
    (13.6 * across)::double as y0,
    (13.6 * (across + 1))::double as y1,
    count(pressure_no) as pressures,
    count(*) filter (is_counterpress) as counterpressures,
    count(*) filter (won_ball) as regains
from range(6) as lengths (along)
cross join range(5) as widths (across)
left join own using (along, across)
group by along, across
order by along, across
