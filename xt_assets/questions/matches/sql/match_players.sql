select
    match_id,
    team_id,
    team,
    player_id,
    shirt_number,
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
from ({{ match_lineups() }})
inner join (select match_id, league, season from ({{ match_rows() }})) using (match_id)
left join (select league, season, ranked_with from coverage) using (league, season)
left join (select season, ranked_with, player_id, role from player_seasons) using (season, ranked_with, player_id)
order by match_id, is_home desc, xt desc, player_id
