-- Each table's key comes from its declaration, by way of the list of what this build loaded.
-- depends_on: {{ ref('coverage') }}
{% set batches = run_query("select distinct name, array_to_string(key, ', '), batch from staging.loaded").rows if execute else [] %}
select null::text as repeated_in where false
{% for name, key, batch in batches %}
    union all
    select '{{ name }}' from {{ name }} where {{ batch }} group by {{ key }} having count(*) > 1
{% endfor %}
