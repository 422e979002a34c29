-- One ranking has one bar: the one given, or else that of the league furthest into its season.
with leagues as (
    select league, season, is_tournament, min_minutes
    from coverage
    where season = $season and league = coalesce($league, league)
    qualify is_tournament = min(is_tournament) over ()
)

select
    league,
    season,
    ranked_with,
    player_id,
    team,
    team_ids,
    minutes,
    value,
    low,
    high,
    (select coalesce($min_minutes, max(min_minutes)) from leagues) as min_minutes,
    matrix_id
from player_metrics
inner join player_seasons using (league, season, ranked_with, player_id)
semi join leagues using (league, season)
where season = $season and metric = $metric
