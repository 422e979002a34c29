-- The first of each pair less the second, by the rule for a change between seasons.
with sides as ({{ compare_sides() }}),

compared as (
    select
        one.*,
        other.letter as other_letter,
        other.player as other_player,
        other.season as other_season,
        other.value as previous_value,
        other.value as expected_value,
        other.low as previous_low,
        other.high as previous_high
    from sides as one
    inner join sides as other on one.metric = other.metric and one.letter < other.letter
)

select
    metric,
    letter,
    player,
    season,
    other_letter,
    other_player,
    other_season,
    change as difference,
    low,
    high,
    exceeds_noise
from ({{ changed() }})
order by place, letter, other_letter
