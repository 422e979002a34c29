-- Each appearance in the window as a row of `rating_sums`, with what is usual in the position over its season.
select
    league,
    season,
    team_id,
    own.team,
    player_id,
    sums.matrix_id,
    metric,
    1 as matches,
    own.minutes,
    own.team_touches,
    own.all_touches,
    coalesce({{ amount() }}, 0) as total,
    own.minutes ** 2 as minutes_squared,
    coalesce({{ amount() }}, 0) ** 2 as total_squared,
    coalesce({{ amount() }}, 0) * own.minutes as total_by_minutes,
    {{ attempts() }} as attempts,
    min_attempts,
    is_count,
    lump,
    noise
from {{ by_match() }} as own
semi join ({{ window() }}) using (league, season, match_id, team_id)
left join ranking_match_ratings as ranking using (league, season, match_id, team_id, player_id)
inner join {{ by_season() }} as sums using (league, season, team_id, player_id)
where is_ranked and metric = $rate and own.minutes > 0 and {{ is_recorded() }}
