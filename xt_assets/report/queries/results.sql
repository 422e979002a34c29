-- Each league-season's latest round, and the matches that have a page.
with shown as (
    select ranking as part, results.*, has_events
    from ({{ results() }}) as results
    inner join ({{ all_held() }}) using (league, season, source)
    semi join ({{ latest_rounds() }}) using (league, season, source, match_id)
    union all
    select 'match/' || match_id as part, results.*, has_events
    from ({{ results() }}) as results
    inner join ({{ all_held() }}) using (league, season, source)
    where has_events and list_contains($match_ids::bigint[], match_id)
),

threat as (
    select
        match_id,
        true as has_events,
        any_value(matrix_id) as matrix_id,
        any_value(xt) filter (is_home) as home_xt,
        any_value(xt) filter (not is_home) as away_xt,
        any_value(xg) filter (is_home) as home_xg,
        any_value(xg) filter (not is_home) as away_xg
    from team_match_ratings
    semi join shown using (match_id)
    group by match_id
),

best as (
    select distinct on (match_id) match_id, true as has_events, player_id, player, team, xt as player_xt
    from player_match_ratings
    semi join shown using (match_id)
    where xt > 0
    order by match_id, xt desc, player_id
)

select
    shown.* exclude (home_team_id, away_team_id),
    threat.matrix_id,
    threat.home_xt,
    threat.away_xt,
    coalesce(threat.home_xg, contexg.home_xg) as home_xg,
    coalesce(threat.away_xg, contexg.away_xg) as away_xg,
    contexg.home_contexg,
    contexg.away_contexg,
    best.* exclude (match_id, has_events)
from shown
left join threat using (match_id, has_events)
left join best using (match_id, has_events)
left join contexg_matches as contexg using (source, match_id)
