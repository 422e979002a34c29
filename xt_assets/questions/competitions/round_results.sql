-- A league-season's results, with each side's xG, contexG and xT. One from a list has none of those.
with sides as (from team_matches where league = $league and season = $season and source = $source),

context as (from contexg_matches where league = $league and season = $season and source = $source)

select
    placed.round,
    match_id,
    coalesce(home.kickoff, placed.kickoff) as kickoff,
    placed.home_team_id,
    placed.home_team,
    placed.away_team_id,
    placed.away_team,
    placed.home_goals,
    placed.away_goals,
    home.xg as home_xg,
    away.xg as away_xg,
    home_contexg,
    away_contexg,
    home.xt as home_xt,
    away.xt as away_xt,
    home.flag,
    home_shoot_out,
    away_shoot_out,
    is_moved as is_rearranged,
    has_extra_time,
    stage,
    group_name,
    result_from
from ({{ schedule() }}) as placed
left join (from sides where is_home) as home using (match_id)
left join (from sides where not is_home) as away using (match_id)
left join context using (match_id)
where is_held
order by 3, placed.round, placed.home_team, match_id
