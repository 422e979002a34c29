-- Time runs on through stoppage time, so the marks follow each period's own clock.
with starts as (select match_id, period, min(match_second - seconds) as start from ({{ match_play() }}) group by all),

periods (period, first_minute, length, name) as (
    values (1, 0, 45, '0'''), (2, 45, 45, 'HT'), (3, 90, 15, 'ET'), (4, 105, 15, '105''')
),

marks as (select *, unnest(range(0, length, 15)) as played from periods)

select
    match_id,
    start + 60 * played as match_second,
    if(played = 0, name, (first_minute + played) || '''') as label,
    played = 0 and period > 1 as is_break
from starts
inner join marks using (period)
union all
select match_id, 60 * minutes, 'FT', false from ({{ match_rows() }})
order by match_id, match_second
