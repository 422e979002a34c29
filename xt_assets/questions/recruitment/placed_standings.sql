-- With percentiles. A `bar` under the season's own brings more players in.
with standings as (
    select * replace (is_qualified or coalesce(minutes > $bar, false) as is_qualified)
    from ({{ standings() }})
    where list_contains(string_split($seasons, ','), season)
)

{{ placed() }}
