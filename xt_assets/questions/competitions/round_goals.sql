-- A league-season's goals. An own goal is listed with the team that it counts for.
select
    placed.round,
    match_id,
    minute,
    if(side = 'home', home_team_id, away_team_id) as team_id,
    if(side = 'home', home_team, away_team) as team,
    player_id,
    player,
    case when result = 'own_goal' then 'own goal' when situation = 'penalty' then 'penalty' else 'goal' end as kind
from all_shots
inner join all_matches using (league, season, source, match_id)
inner join ({{ placed_matches() }}) as placed using (match_id)
where league = $league and season = $season and source = $source and result in ('goal', 'own_goal')
order by kickoff, home_team, match_id, action_no
