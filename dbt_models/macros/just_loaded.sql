{# The rows of a lake table in the league-seasons that this build loaded anew. The others were tested before. #}
{% macro just_loaded(table) %}
    {% set seasons = run_query("select distinct league, season from staging.loaded where season <> ''").rows if execute else [] %}
    select * from {{ source('lake', table) }}
    where false
    {%- for league, season in seasons %} or (league = '{{ league }}' and season = '{{ season }}'){% endfor %}
{% endmacro %}
