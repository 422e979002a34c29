with spells as (
    select * from {{ ref('stg_player_spells') }}
),

coverage as (
    select * from {{ ref('coverage') }}
),

-- The league furthest on sets the bar for all, so one with two matches played cannot top the ranking.
bars as (
    select season, if(is_tournament, league, 'leagues') as ranked_with, max(min_minutes) as min_minutes
    from coverage
    group by all
),

combined as (
    select
        first(league order by minutes desc, league, team_id) as league,
        season,
        ranked_with,
        player_id,
        first(player order by minutes desc, league, team_id) as player,
        string_agg(team, ' / ' order by minutes desc, league, team_id) as team,
        list(team_id order by minutes desc, league, team_id) as team_ids,
        first(position order by minutes desc, league, team_id) as position,
        first(side order by minutes desc, league, team_id) as side,
        first(role order by minutes desc, league, team_id) as role,
        first(role_side order by minutes desc, league, team_id) as role_side,
        max(age) as age,
        bool_and(is_age_exact) as is_age_exact,
        sum(matches)::integer as matches,
        sum(minutes order by league, team_id) as minutes
    from spells
    group by season, ranked_with, player_id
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
    age,
    is_age_exact,
    matches,
    minutes,
    min_minutes,
    minutes > min_minutes as is_qualified
from combined
inner join bars using (season, ranked_with)
order by season, league, player_id
