-- Every matrix's zones, with their values at each horizon.
with horizons as (
    select matrix_id, zone, list(round(xt, 7) order by horizon) as by_horizon
    from xt_horizons
    where horizon > 0
    group by all
)

select
    matrix_id,
    zone,
    round(columns('^[xy][01]$'), 3),
    xt,
    by_horizon
from xt_matrices
left join horizons using (matrix_id, zone)
order by matrix_id, zone
