-- Time runs on through stoppage time, so the marks follow each period's own clock.
with starts as (
    select period, min(match_second - seconds) as start from actions where match_id = $match_id group by all
),

periods (period, first_minute, length, name) as (
    values (1, 0, 45, '0'''), (2, 45, 45, 'HT'), (3, 90, 15, 'ET'), (4, 105, 15, '105''')
)

select
    start + 60 * played as match_second,
    if(played = 0, name, (first_minute + played) || '''') as label,
    played = 0 and period > 1 as is_break
from starts
inner join periods using (period)
cross join unnest(range(0, length, 15)) as marks (played)
union all
select 60 * minutes, 'FT', false from matches where match_id = $match_id
order by match_second
