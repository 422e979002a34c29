-- One ranking has one bar, which in each season is that of the league furthest on.
select coalesce(sum(bar), 0) from (select max(min_minutes) as bar from ({{ scope() }}) group by season)
