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
    greatest($min_minutes, min_minutes) as min_minutes,
    matrix_id,
    previous_season,
    previous_team,
    previous_value,
    change,
    exceeds_noise
from player_changes
inner join player_seasons using (league, season, ranked_with, player_id, team)
where season = $season
    and league = coalesce($league, league)
    and metric = $metric
    and previous_minutes > coalesce($min_minutes, 0)
qualify (ranked_with = 'leagues') = max(ranked_with = 'leagues') over ()
