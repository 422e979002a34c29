{# A qualified player's place under a metric. A goalkeeper has none in a list that is of outfield players. #}
{% macro rank_among(pool) -%}
{% set is_listed = "is_qualified and not (ranks_keepers_apart is true and role is not distinct from 'goalkeeper')" -%}
if({{ is_listed }}, rank() over (partition by {{ pool }}, metric, {{ is_listed }} order by value desc), null)::integer
{%- endmacro %}
