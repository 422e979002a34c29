with spells as (
    select *, (season, ranked_with) as pool from {{ ref('stg_player_spells') }}
),

coverage as (
    select * from {{ ref('coverage') }}
),

ages as (
    select season, ranked_with, player_id, max(age) as age, bool_and(is_age_exact) as is_age_exact
    from {{ ref('stg_player_ages') }}
    inner join coverage using (league, season)
    group by all
),

played as ({{ played() }}),

-- In the league that the player played in most.
described as (
    select distinct on (pool, player_id) pool, player_id, player, position, side, role, role_side
    from spells
    order by pool, player_id, sum(minutes) over (partition by league, season, player_id) desc, league, team_id
),

roles as (
    select pool, player_id, list_sort(list_distinct(flatten(list(roles_played)))) as roles_played
    from spells
    group by all
)

select
    league,
    season,
    ranked_with,
    player_id,
    player,
    team,
    team_ids,
    position,
    side,
    role,
    role_side,
    roles_played,
    age,
    is_age_exact,
    matches,
    minutes,
    ranking_min_minutes as min_minutes,
    minutes > ranking_min_minutes as is_qualified
from played
inner join described using (pool, player_id)
inner join roles using (pool, player_id)
inner join coverage using (league, season, ranked_with)
left join ages using (season, ranked_with, player_id)
order by season, league, player_id
