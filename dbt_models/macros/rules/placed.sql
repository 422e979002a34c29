{% macro placed() %}
-- Adds `percentile` and `peers` to the rows of `standings`: a place among the qualified players of one role.
-- 100 is best, also where less is better. A tie counts half, so goalkeepers who all have nothing are all at 50.
select
    * exclude (at_or_below, level),
    if(is_qualified, round(100 * (at_or_below - level / 2) / peers), null)::integer as percentile
from (
    select
        *,
        (count(*) filter (is_qualified) over alike)::integer as peers,
        count(*) filter (is_qualified) over (alike order by if(is_lower_better, -value, value)) as at_or_below,
        count(*) filter (is_qualified) over (partition by season, ranked_with, role, metric, value) as level
    from standings
    window alike as (partition by season, ranked_with, role, metric)
) as counted
{% endmacro %}
