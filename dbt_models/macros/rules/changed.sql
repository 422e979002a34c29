{% macro changed() %}
-- Adds `change` to the rows of `compared`, and makes `low` and `high` those of the change.
-- A change counts by how far it is from `expected_value`, since a rate that was lucky falls without any decline.
-- The seasons are independent, so their errors add as squares.
select
    * exclude (below, above, previous_low, previous_high, expected_value)
    replace (change - below as low, change + above as high),
    over_expected > below or -over_expected > above as exceeds_noise
from (
    select
        *,
        value - previous_value as change,
        expected_value - previous_value as expected_change,
        value - expected_value as over_expected,
        sqrt((value - low) ** 2 + (previous_high - previous_value) ** 2) as below,
        sqrt((high - value) ** 2 + (previous_value - previous_low) ** 2) as above
    from compared
) as margins
{% endmacro %}
