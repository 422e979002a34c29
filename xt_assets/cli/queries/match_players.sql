select
    team_id,
    side.team,
    player_id,
    player,
    minutes,
    xt,
    pass_xt,
    carry_xt,
    take_on_xt,
    cross_xt,
    received_xt,
    xg,
    xa
from player_match_ratings
inner join sides($match_id) as side using (team_id)
where match_id = $match_id
order by is_home desc, xt desc, player_id
