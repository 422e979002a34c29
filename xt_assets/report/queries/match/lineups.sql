-- A player stands at the median of where they passed and received, as in `xt plot network`.
with passes as (
    select * from gains where type = 'pass' and success and is_open_play
),

places as (
    select match_id, player_id, median(x) as x, median(y) as y
    from (
        select match_id, player_id, start_x as x, start_y as y from passes
        union all
        select match_id, receiver_id, end_x, end_y from passes
    )
    group by all
)

select
    match_id as part,
    if(ratings.team_id = home_team_id, 'home', 'away') as side,
    player_id,
    ratings.player,
    started,
    round(ratings.minutes, 2) as minutes,
    round(columns('^(xt|(pass|carry|take_on|cross)_xt|xg|xg_chain|x|y)$'), 6)
from player_match_ratings as ratings
inner join matches using (match_id)
inner join appearances using (match_id, player_id)
left join places using (match_id, player_id)
where match_id in (select match_id from gains)
