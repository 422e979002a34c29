-- Each spell that a player spent on the pitch. An appearance has several only if substitutions roll.
select
    * replace (
        unnest([on_second] || coalesce(breaks[2:-1:2], [])) as on_second,
        unnest(coalesce(breaks[1:-1:2], []) || [off_second]) as off_second
    )
from appearances
