select matrix_id
from {{ ref('player_metrics') }}
where matrix_id is distinct from (select min(matrix_id) from {{ ref('player_metrics') }})
    or matrix_id not in (select matrix_id from {{ source('lake', 'xt_recipes') }})
