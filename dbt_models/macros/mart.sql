{#
    A build starts from a copy of the last database, or from nothing if this project has changed. So a mart that is
    there has the right columns and comments, and only its rows are replaced: those that `replaces` picks, or all.
#}
{% materialization mart, adapter='duckdb' %}
    {% set relation = this.incorporate(type='table') %}
    {% set is_new = load_relation(this) is none %}
    {{ run_hooks(pre_hooks) }}
    {% call statement('main') %}
        {% if is_new %}
            create table {{ relation }} as ({{ sql }});
            {{ describe(relation) }}
        {% else %}
            delete from {{ relation }} where {{ is_replaced() }};
            insert into {{ relation }} from ({{ sql }}) where {{ is_replaced() }}
        {% endif %}
    {% endcall %}
    {% do adapter.commit() %}
    {{ return({'relations': [relation]}) }}
{% endmaterialization %}


{# Store what the model's YAML says. dbt's `persist_docs` would first list every column in the database. #}
{% macro describe(relation) %}
    {{ alter_relation_comment(relation, model.description) }}
    {% for name, column in model.columns.items() %}
        comment on column {{ relation }}."{{ name }}" is {{ duckdb_escape_comment(column.description) }};
    {% endfor %}
{% endmacro %}


{# Whether this build works out a season's rows. A mart filters what it reads by it, to save the work. #}
{% macro is_replaced() -%}
    {%- if execute and model.resource_type == 'model' and load_relation(this) -%}
        {{ config.meta_get('replaces', 'true') }}
    {%- else -%}
        true
    {%- endif -%}
{%- endmacro %}
