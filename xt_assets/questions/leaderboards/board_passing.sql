-- Each line's passes from each third, and from the whole pitch, whose `third` is empty.
with sums as (
    select
        line,
        coalesce(third, '') as third,
        sum(passes)::integer as passes,
        sum(completed)::integer as completed,
        -- Rounded, so that the order in which sums were taken cannot break a tie.
        if(count(expected_completed) = count(*), round(sum(expected_completed), 9), null) as expected
    from (select line, player_id, unnest(clubs) as club from lines)
    inner join clubs using (club)
    inner join passing_ratings using (league, season, team_id, player_id)
    where season = $season
    group by line, rollup (third)
)

select
    line,
    third,
    passes,
    100 * completed / passes as completed_percent,
    100 * expected / passes as expected_percent,
    completed - expected as over_expected,
    100 * (completed - expected) / passes as over_expected_per100
from sums
where passes > 0
