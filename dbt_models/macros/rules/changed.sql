{% macro changed() %}
-- Adds `change` to the rows of `compared`, and makes `low` and `high` those of the change.
-- The seasons are independent, so their errors add as squares.
select
    * exclude (below, above, previous_low, previous_high) replace (change - below as low, change + above as high),
    change > below or -change > above as exceeds_noise
from (
    select
        *,
        value - previous_value as change,
        sqrt((value - low) ** 2 + (previous_high - previous_value) ** 2) as below,
        sqrt((high - value) ** 2 + (previous_value - previous_low) ** 2) as above
    from compared
) as margins
{% endmacro %}
