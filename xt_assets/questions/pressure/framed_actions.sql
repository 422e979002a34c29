-- The actions that have a frame, each with its names, in our metres to one decimal.
select
    match_id,
    action_no,
    minute,
    team_id,
    team,
    opponent,
    is_home,
    player,
    receiver,
    type,
    success,
    shot_result,
    under_pressure,
    xg,
    xpass,
    is_line_breaking,
    opponents_taken_out,
    start_x,
    start_y,
    if(type = 'shot', 105, end_x) as end_x,
    if(type = 'shot', least(greatest(34 + goal_y, 0), 68), end_y) as end_y,
    {% for side in ("teammates", "opponents", "visible") %}
    [[round(x::double, 1), round({{ side }}_y[nth]::double, 1)] for x, nth in {{ side }}_x] as {{ side }},
    {% endfor %}
    if(keeper_x is null, null, [round(keeper_x, 1), round(keeper_y, 1)]) as keeper
from (from named_actions where {{ among() }})
inner join (from freeze_frames where league = $league and season = $season) using (league, season, match_id, action_no)
order by match_id, action_no
