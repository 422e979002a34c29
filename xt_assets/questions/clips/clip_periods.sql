-- Each match, with the provider's clock at the first and the last action of each of its periods.
with periods as (
    select match_id, period, min(seconds) as first, max(seconds) as last, max(match_second - seconds) as played
    from actions
    where match_id in (select unnest($match_ids::bigint[]))
    group by all
),

named as (
    select
        match_id,
        kickoff::date::text as day,
        home_team || ' v ' || away_team as teams,
        list(match_id::text) over (partition by day, teams) as namesakes
    from matches
)

select named.*, list({'period': period, 'first': first, 'last': last, 'played': played} order by period) as periods
from named
inner join periods using (match_id)
group by all
