-- Each table's key comes from its declaration, by way of the list of what this build loaded.
-- depends_on: {{ ref('coverage') }}
{% set slices = run_query("select name, league, season, array_to_string(key, ', ') from staging.loaded").rows if execute else [] %}
select null::text as repeated_in where false
{% for name, league, season, key in slices %}
    union all
    select '{{ name }}' from {{ name }}
    {% if season %} where league = '{{ league }}' and season = '{{ season }}' {% endif %}
    group by {{ key }}
    having count(*) > 1
{% endfor %}
