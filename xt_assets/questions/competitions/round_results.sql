-- Each side's readings in the matches named. Understat has no xT.
with rated as (
    select
        match_id,
        any_value(xg) filter (is_home) as home_xg,
        any_value(xg) filter (not is_home) as away_xg,
        any_value(xt) filter (is_home) as home_xt,
        any_value(xt) filter (not is_home) as away_xt
    from team_match_ratings
    where league = $league and season = $season and $has_events
    group by match_id
),

played as (
    select * from matches where league = $league and season = $season and $has_events
    union all by name
    select * from understat_matches where league = $league and season = $season and not $has_events and is_played
),

context as (from contexg_matches where league = $league and season = $season and source = $source)

select
    match_id,
    played.kickoff,
    played.home_team_id,
    played.home_team,
    played.away_team_id,
    played.away_team,
    played.home_goals,
    played.away_goals,
    coalesce(rated.home_xg, played.home_xg) as home_xg,
    coalesce(rated.away_xg, played.away_xg) as away_xg,
    home_contexg,
    away_contexg,
    home_xt,
    away_xt,
    played.flag
from played
left join rated using (match_id)
left join context using (match_id)
where played.home_goals is not null
order by played.kickoff, played.round, played.home_team, match_id
