-- One ranking has one bar: the one given, or else that of the league furthest into its season.
with chosen as (
    select league, season, is_tournament, min_minutes
    from coverage
    where season = $season and league = coalesce($league, league)
    qualify is_tournament = min(is_tournament) over ()
),

bar as (
    select coalesce($min_minutes, max(min_minutes)) as min_minutes from chosen
)

select
    rank() over (order by value desc) as rank,
    player,
    team,
    league,
    season,
    position,
    minutes,
    value,
    low,
    high,
    metric,
    player_id,
    bar.min_minutes,
    matrix_id
from player_metrics
inner join player_seasons using (league, season, ranked_with, player_id)
semi join chosen using (league, season)
cross join bar
where season = $season and metric = $metric and minutes > bar.min_minutes
order by rank, player, player_id
limit $limit
