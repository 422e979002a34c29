with spells as (
    select *, '' as scope from passing_ratings
    union all
    select passing_ratings.*, scope
    from passing_ratings
    inner join ({{ mover_spells() }}) using (league, season, team_id, player_id)
)

select
    ranking as part,
    player_id,
    scope,
    third,
    sum(passes) as passes,
    sum(completed) as completed,
    round(sum(expected_completed), 4) as expected_completed
from spells
inner join ({{ rankings() }}) using (league, season)
group by all
