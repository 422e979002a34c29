with matches as (
    select * from {{ source('lake', 'matches') }}
),

leaders as (
    select * from {{ ref('leaderboards') }} where metric = 'xt_per90'
),

results as (
    select
        league,
        season,
        count(*)::integer as matches,
        avg(home_goals + away_goals) as goals_per_match,
        avg(minutes) as minutes_per_match
    from matches
    group by all
),

standing as (
    select
        league,
        season,
        count(*) filter (rank <= 25) as players_in_top_25,
        median(value) as median_xt_per90,
        min(matrix_id) as matrix_id
    from leaders
    group by all
)

select
    league,
    season,
    matches,
    goals_per_match,
    minutes_per_match,
    coalesce(players_in_top_25, 0)::integer as players_in_top_25,
    median_xt_per90,
    matrix_id
from results
left join standing using (league, season)
order by season, league
