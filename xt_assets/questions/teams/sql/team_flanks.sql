with spans as ({{ team_spans() }}),

states as (from team_game_states where league = $league and season = $season),

threat as (
    select match_id, team_id, game_state, flank, xt + cross_xt as created, xt_conceded + cross_xt_conceded as conceded
    from team_threat
    where league = $league and season = $season and phase = 'open_play'
),

own_time as (
    select span, team_id, game_state, sum(states.minutes) as minutes
    from spans
    inner join states using (match_id, team_id)
    group by all
),

own as (
    select span, team_id, game_state, flank, sum(created) as created, sum(conceded) as conceded
    from spans
    inner join threat using (match_id, team_id)
    group by all
),

league_time as (select game_state, sum(minutes) filter ($has_league) as league_minutes from states group by all),

usual as (select game_state, flank, sum(created) as league_created, sum(conceded) as league_conceded from threat group by all)

select
    span,
    team_id,
    game_state,
    minutes,
    flank,
    90 * created / nullif(minutes, 0) as created_per90,
    90 * league_created / nullif(league_minutes, 0) as league_created_per90,
    90 * conceded / nullif(minutes, 0) as conceded_per90,
    90 * league_conceded / nullif(league_minutes, 0) as league_conceded_per90
from own
inner join own_time using (span, team_id, game_state)
inner join league_time using (game_state)
inner join usual using (game_state, flank)
order by game_state, list_position(['left', 'centre', 'right'], flank)
