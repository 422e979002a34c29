-- A league-season's results, with each side's xG, contexG and xT.
with sides as (from team_matches where league = $league and season = $season and source = $source),

context as (from contexg_matches where league = $league and season = $season and source = $source)

select
    placed.round,
    match_id,
    home.kickoff,
    home.team_id as home_team_id,
    home.team as home_team,
    away.team_id as away_team_id,
    away.team as away_team,
    home.goals as home_goals,
    away.goals as away_goals,
    home.xg as home_xg,
    away.xg as away_xg,
    home_contexg,
    away_contexg,
    home.xt as home_xt,
    away.xt as away_xt,
    home.flag,
    placed.* exclude (match_id, round)
from (from sides where is_home) as home
inner join (from sides where not is_home) as away using (match_id)
inner join ({{ placed_matches() }}) as placed using (match_id)
left join context using (match_id)
order by home.kickoff, home.round, home.team, match_id
