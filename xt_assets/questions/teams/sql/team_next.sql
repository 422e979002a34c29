-- A match that was put off keeps its old date on the list, so only those from the latest one played are to come.
with listed as (
    select match_id, kickoff, home_team_id, home_team, away_team_id, away_team
    from staging.schedule
    where league = $league and season = $season and has_events = $has_events and not is_played
        and kickoff >= (select max(kickoff) from ({{ team_sides() }}))
),

forecasts as (
    select match_id, home_win, draw, away_win
    from match_forecasts
    where league = $league and season = $season and has_events = $has_events
)

select
    span,
    team_id,
    match_id,
    kickoff::date::text as day,
    opponent_id,
    opponent,
    if($is_tournament, null, venue) as venue,
    win,
    draw,
    loss
from listed
left join forecasts using (match_id), lateral (
    values
    (home_team_id, away_team_id, away_team, 'home', home_win, away_win),
    (away_team_id, home_team_id, home_team, 'away', away_win, home_win)
) as side (team_id, opponent_id, opponent, venue, win, loss), unnest($spans::bigint[]) as asked (span)
qualify row_number() over (partition by span, team_id order by kickoff, match_id) = 1
