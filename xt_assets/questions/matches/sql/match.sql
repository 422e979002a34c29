with rated as (
    select match_id, min(matrix_id) as matrix_id from team_match_ratings where {{ chosen() }} and $has_events group by all
)

select *
from ({{ match_rows() }})
left join rated using (match_id)
order by match_id
