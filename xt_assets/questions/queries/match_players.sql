select
    match_id,
    team_id,
    side.team,
    player_id,
    rated.player,
    role,
    minutes,
    xt,
    pass_xt,
    carry_xt,
    take_on_xt,
    cross_xt,
    received_xt,
    xg,
    xa,
    goals_added,
    started,
    if(started, null, on_minute) as on_minute,
    if(off_second < max(off_second) over (partition by match_id) - 0.01, off_minute, null) as off_minute,
    rated.goals::integer as goals,
    assists::integer as assists,
    shots::integer as shots,
    key_passes::integer as key_passes,
    xg_chain
from (from player_match_ratings where {{ chosen() }}) as rated
inner join ({{ sides() }}) as side using (match_id, team_id)
inner join (select match_id, player_id, started, on_minute, off_minute, off_second from ({{ match_squads() }}))
    using (match_id, player_id)
left join (select league, season, ranked_with from coverage) using (league, season)
left join (select season, ranked_with, player_id, role from player_seasons) using (season, ranked_with, player_id)
order by match_id, is_home desc, xt desc, player_id
