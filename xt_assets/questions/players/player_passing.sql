-- Passes by the third that they were played from, and in all.
select
    season,
    ranked_with,
    player_id,
    coalesce(third, 'all') as third,
    sum(passes)::integer as passes,
    sum(completed)::integer as completed,
    round(sum(expected_completed), 9) as expected_completed,
    round(100 * sum(completed) / sum(passes), 9) as completed_per100,
    round(100 * sum(expected_completed) / sum(passes), 9) as expected_per100,
    round(100 * sum(completed_over_expected) / sum(passes), 9) as completed_over_expected_per100
from passing_ratings
inner join (select league, season, ranked_with from coverage) using (league, season)
where {{ chosen() }}
group by season, ranked_with, player_id, rollup (passing_ratings.third)
having sum(passes) > 0
order by player_id, season, ranked_with, list_position(['defensive', 'middle', 'attacking'], passing_ratings.third)
