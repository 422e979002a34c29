-- A listed age is from when the match was saved, which was no earlier than its kick-off. So each one puts the
-- player's birth after some day, and the latest such day bounds the age in every season.
with appearances as (
    select league, season, player_id, listed_age, coalesce(own.birth_date, provided.birth_date) as birth_date,
        kickoff::date as day
    from {{ source('lake', 'appearances') }} as provided
    inner join {{ source('lake', 'matches') }} using (league, season, match_id)
    left join {{ source('staging', 'listed_births') }} as own using (player_id)
),

births as (
    select
        player_id,
        coalesce(max(birth_date), max(day - to_years(listed_age + 1))::date + 1) as born,
        max(birth_date) is not null as is_age_exact
    from appearances
    group by player_id
)

select league, season, player_id, year(age(max(day), born))::integer as age, is_age_exact
from appearances
inner join births using (player_id)
where born is not null
group by league, season, player_id, born, is_age_exact
