with horizons as (
    select matrix_id, zone, list(round(xt, 7) order by horizon) as by_horizon
    from xt_horizons
    where horizon > 0
    group by all
)

select
    matrix_id as part,
    zone,
    round(columns('^[xy][01]$'), 3),
    round(columns('^(xt|(move|shot|goal)_probability)$'), 7),
    by_horizon
from xt_matrices
left join horizons using (matrix_id, zone)
