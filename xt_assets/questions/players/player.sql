-- A player's seasons, each with its minutes for every team.
with spells as (
    select
        season,
        ranked_with,
        string_agg(printf('%.0f minutes for %s', minutes, team), ' and ' order by minutes desc, team) as spells,
        string_agg(distinct league, ',' order by league) as leagues
    from player_ratings
    inner join coverage using (league, season)
    where player_id = $player_id and season = coalesce($season, season)
    group by all
    having bool_or(league = coalesce($league, league))
),

standing as (
    select season, ranked_with, max(peers) as peers from player_profiles where player_id = $player_id group by all
)

select *
from player_seasons
inner join spells using (season, ranked_with)
left join standing using (season, ranked_with)
where player_id = $player_id
order by season, ranked_with
