select
    *,
    null::varchar as matrix_id,
    null::varchar as provider_match_id,
    null::bigint as home_shoot_out,
    null::bigint as away_shoot_out,
    false as has_extra_time
from ({{ match_rows() }})
order by match_id
