-- A frame of actions has no line-ups, so one team's are inferred from when and where each player acts.
with spans as (
    select
        match_id,
        team_id,
        player_id,
        min(player) as player,
        min(match_second) as first_second,
        (max(match_second) - first_second) / 60 as minutes,
        median(start_x) as depth
    from actions
    where player_id is not null
    group by all
)

select
    *,
    row_number() over (partition by match_id order by first_second, player_id) <= 11 as started,
    -- A goalkeeper plays nearer to their own goal than 25 metres, and than any outfield player does.
    if(depth < 25 and depth = min(depth) over (partition by match_id), 'goalkeeper', 'outfield') as position
from spans
