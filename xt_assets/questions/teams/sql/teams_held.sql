-- Each team's seasons, the one to report on first: with events, a league before a cup, and the latest.
with played as (
    select league, season, source, true as has_events, is_tournament, columns('^(home|away)_team(_id)?$')
    from matches
    inner join coverage using (league, season)
    union all
    select league, season, 'understat', false, false, columns('^(home|away)_team(_id)?$')
    from understat_matches
    where is_played
)

select league, season, source, has_events, is_tournament, team_id, min(team) as team
from played, lateral (values (home_team_id, home_team), (away_team_id, away_team)) as sides (team_id, team)
where league = coalesce($league, league) and season = coalesce($season, season)
group by all
order by has_events desc, is_tournament, season desc, league, team_id
