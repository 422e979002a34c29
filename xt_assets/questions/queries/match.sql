with rated as (select match_id, min(matrix_id) as matrix_id from team_match_ratings where {{ chosen() }} group by all),

shoot_out as (
    select match_id, count(*) filter (scored and is_home) as home_shoot_out, count(*) filter (scored and not is_home) as away_shoot_out
    from shoot_outs
    inner join ({{ sides() }}) using (match_id, team_id)
    group by all
)

select *, match_id in (select match_id from ({{ match_play() }}) where period > 2) as has_extra_time
from ({{ match_rows() }})
left join rated using (match_id)
left join shoot_out using (match_id)
order by match_id
