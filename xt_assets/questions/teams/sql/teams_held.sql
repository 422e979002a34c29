-- Each team's seasons, the one to report on first: with events, a league before a cup, and the latest.
select league, season, source, has_events, is_tournament, team_id, min(team) as team
from team_matches
inner join ({{ sources_held() }}) using (league, season, source, has_events)
where league = coalesce($league, league) and season = coalesce($season, season)
group by all
order by has_events desc, is_tournament, season desc, league, team_id
