-- Each league-season's latest round, and the matches that have a page.
with results as (
    select league, season, source, match_id, kickoff, columns('^(home|away)_(team_id|team|goals)$'), flag
    from matches
    inner join coverage using (league, season)
    union all
    select league, season, source, match_id, kickoff, columns('^(home|away)_(team_id|team|goals)$'), flag
    from contexg_matches
    anti join coverage using (league, season, source)
),

sides as (
    select league, season, source, match_id, kickoff, unnest([home_team_id, away_team_id]) as team_id from results
),

-- Providers give no round numbers, so a round is the last four days' matches after which neither team played.
latest as (
    select league, season, source, match_id, kickoff
    from sides
    qualify
        kickoff = max(kickoff) over (partition by league, season, source, team_id)
        and kickoff > max(kickoff) over (partition by league, season, source) - interval 4 days
),

-- Of two sources, the one that is further on. If they are level, the one with events, which has xT.
rounds as (
    select league, season, source, list(match_id) as match_ids
    from (select league, season, source, match_id, kickoff from latest group by all having count(*) = 2)
    inner join held using (league, season, source)
    group by league, season, source, has_events
    qualify row_number() over (
        partition by league, season order by max(kickoff) + if(has_events, interval 1 day, interval 0 days) desc
    ) = 1
),

shown as (
    select ranking as part, results.*, has_events
    from results
    inner join held using (league, season, source)
    inner join rounds using (league, season, source)
    where list_contains(match_ids, match_id)
    union all
    select 'match/' || match_id as part, results.*, has_events
    from results
    inner join held using (league, season, source)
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
