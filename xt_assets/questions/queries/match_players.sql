select
    team_id,
    side.team,
    player_id,
    player,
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
    goals_added
from player_match_ratings
inner join ({{ sides() }}) as side using (team_id)
left join (select league, season, ranked_with from coverage) using (league, season)
left join (select season, ranked_with, player_id, role from player_seasons) using (season, ranked_with, player_id)
where match_id = $match_id
order by is_home desc, xt desc, player_id
