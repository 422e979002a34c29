-- Everyone who played, with their ratings in the match. Starters come first, from the goalkeeper forwards.
select
    match_id,
    team_id,
    side.team,
    is_home,
    player_id,
    shirt_number,
    rated.player,
    minutes,
    started,
    if(started, null, on_minute) as on_minute,
    if(off_second < full_time - 0.01, off_minute, null) as off_minute,
    rated.goals::integer as goals,
    assists::integer as assists,
    shots::integer as shots,
    key_passes::integer as key_passes,
    xt,
    pass_xt,
    carry_xt,
    take_on_xt,
    cross_xt,
    received_xt,
    xg,
    xa,
    xg_chain,
    goals_added
from (from player_match_ratings where {{ chosen() }}) as rated
inner join ({{ sides() }}) as side using (match_id, team_id)
inner join (select * exclude (team_id, player, position, minutes, side) from ({{ match_squads() }})) using (match_id, player_id)
inner join (select match_id, max(off_second) as full_time from ({{ match_squads() }}) group by all) using (match_id)
order by match_id, is_home desc, not started, on_second, list_position({{ positions() }}, position), player_id
