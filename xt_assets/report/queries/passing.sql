select
    ranking as part,
    player_id,
    third,
    sum(passes) as passes,
    sum(completed) as completed,
    round(sum(expected_completed), 4) as expected_completed
from passing_ratings
inner join rankings using (league, season)
group by all
