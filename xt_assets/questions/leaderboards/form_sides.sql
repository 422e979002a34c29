-- What `window.sql` chooses among, in one league-season.
select
    match_id,
    team_id,
    team,
    kickoff::varchar as kickoff,
    coalesce(round, 0) as round,
    list_contains(followed_teams, team) as is_followed,
    match_id in (select match_id from player_match_ratings where league = $league and season = $season) as is_rated
from team_match_ratings
inner join matches using (league, season, match_id)
inner join coverage using (league, season)
where league = $league and season = $season
order by match_id, team_id
