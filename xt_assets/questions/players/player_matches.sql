-- A player's matches, or everyone's. xT is under the matrix that ranks all leagues, as on a profile.
select
    league,
    season,
    ranked_with,
    player_id,
    match_id,
    kickoff::date as day,
    team_id,
    if(team_id = home_team_id, home_team, away_team) as team,
    if(team_id = home_team_id, away_team_id, home_team_id) as opponent_id,
    if(team_id = home_team_id, away_team, home_team) as opponent,
    if(is_home_known, team_id = home_team_id, null) as is_home,
    if(team_id = home_team_id, home_goals, away_goals) as goals_for,
    if(team_id = home_team_id, away_goals, home_goals) as goals_against,
    case sign(goals_for - goals_against) when 1 then 'W' when 0 then 'D' when -1 then 'L' end as result,
    {{ settled() }} as settled,
    started,
    sent_off,
    own.minutes,
    goals::integer as goals,
    assists::integer as assists,
    shots::integer as shots,
    key_passes::integer as key_passes,
    xg,
    xa,
    coalesce(ranking.xt, own.xt) as xt,
    tackles::integer as tackles,
    interceptions::integer as interceptions,
    saves::integer as saves,
    goals_conceded::integer as goals_conceded,
    goals_prevented,
    goals_added
from player_match_ratings as own
inner join (select league, season, ranked_with from coverage) using (league, season)
inner join (select * exclude (minutes) from matches) using (league, season, match_id)
inner join (select league, season, match_id, player_id, started, sent_off from appearances)
    using (league, season, match_id, player_id)
left join (select league, season, match_id, player_id, xt from ranking_match_ratings) as ranking
    using (league, season, match_id, player_id)
where {{ chosen() }}
order by player_id, kickoff, round, match_id
