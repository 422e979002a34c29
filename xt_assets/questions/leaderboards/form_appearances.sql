-- What `window_sums.sql` adds up, in one league-season: a column for each rating.
select match_id, team_id, player_id, own.minutes, own.team_touches, own.all_touches, {{ amounts() }}
from player_match_ratings as own
left join ranking_match_ratings as ranking using (league, season, match_id, team_id, player_id)
where league = $league and season = $season and own.minutes > 0
order by player_id, team_id, match_id
