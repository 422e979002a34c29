-- A league-season's matches from one source: those that are held, and the others on its fixture list.
with listed as (
    select *, true as is_held, true as is_played from matches where $has_events
    union all by name
    select *, false as is_held from fixtures anti join matches using (match_id) where $has_events
    union all by name
    select *, is_played and home_goals is not null as is_held from understat_matches where not $has_events
)

select
    match_id,
    kickoff,
    home_team_id,
    home_team,
    away_team_id,
    away_team,
    home_goals,
    away_goals,
    is_held,
    is_played,
    $has_events and match_id in (select match_id from rejected_matches) as is_left_out
from listed
where league = $league and season = $season and kickoff is not null and home_team_id <> away_team_id
order by kickoff, match_id
