{% test unique_key(model, key) %}
    select {{ key | join(', ') }} from {{ model }} group by all having count(*) > 1
{% endtest %}
