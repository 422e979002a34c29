-- A league-season's goals. An own goal is listed with the team that it counts for.
with scored as (
    select
        match_id, action_no as goal_no, minute, team_id, player_id, player, situation,
        type = 'own_goal' as is_own_goal
    from actions
    left join (
        select match_id, player_id, player from appearances where league = $league and season = $season
    ) using (match_id, player_id)
    where league = $league and season = $season and $has_events and (type = 'own_goal' or type = 'shot' and success)
    union all
    select match_id, shot_no, {{ understat_minute() }}, team_id, player_id, player, situation, result = 'own_goal'
    from understat_shots
    where league = $league and season = $season and not $has_events and result in ('goal', 'own_goal')
)

select
    match_id,
    minute,
    if((team_id = home_team_id) <> is_own_goal, home_team_id, away_team_id) as team_id,
    if((team_id = home_team_id) <> is_own_goal, home_team, away_team) as team,
    player_id,
    player,
    case when is_own_goal then 'own goal' when situation = 'penalty' then 'penalty' else 'goal' end as kind
from scored
inner join (
    select match_id, kickoff, home_team_id, home_team, away_team_id, away_team
    from matches
    where league = $league and season = $season and $has_events
    union all
    select match_id, kickoff, home_team_id, home_team, away_team_id, away_team
    from understat_matches
    where league = $league and season = $season and not $has_events
) using (match_id)
order by kickoff, home_team, match_id, goal_no
