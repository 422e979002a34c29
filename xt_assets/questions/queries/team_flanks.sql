with time_spent as (
    select team_id, game_state, sum(minutes) as minutes
    from team_game_states
    where league = $league and season = $season
    group by all
),

threat as (
    select team_id, game_state, flank, sum(xt + cross_xt) as created, sum(xt_conceded + cross_xt_conceded) as conceded
    from team_threat
    where league = $league and season = $season and phase = 'open_play'
    group by all
),

-- One team's matches make no league: half of it would be that team.
league_time as (
    select game_state, sum(minutes) filter (len(followed_teams) = 0) as league_minutes
    from time_spent, coverage
    where league = $league and season = $season
    group by all
)

select
    game_state,
    minutes,
    flank,
    90 * created / nullif(minutes, 0) as created_per90,
    90 * sum(created) over in_league / nullif(league_minutes, 0) as league_created_per90,
    90 * conceded / nullif(minutes, 0) as conceded_per90,
    90 * sum(conceded) over in_league / nullif(league_minutes, 0) as league_conceded_per90
from threat
inner join time_spent using (team_id, game_state)
inner join league_time using (game_state)
window in_league as (partition by game_state, flank)
qualify team_id = $team_id
order by game_state, list_position(['left', 'centre', 'right'], flank)
