-- Understat's shots, as far as they go, with the columns of `actions`. It counts minutes from 0, and has no halves.
select
    match_id,
    shot_no as action_no,
    60 * minute + 30.0::double as match_second,
    {{ understat_minute() }} as minute,
    null::integer as period,
    team_id,
    team,
    is_home,
    player_id,
    player,
    null::bigint as assister_id,
    null::varchar as assist,
    if(result = 'own_goal', result, 'shot') as type,
    result = 'goal' as success,
    result as shot_result,
    if(result = 'own_goal', null, situation) as situation,
    null::varchar as body_part,
    x as start_x,
    y as start_y,
    if(result = 'own_goal', null, xg) as xg,
    null::integer as possession_no
from (from understat_shots where {{ chosen() }})
inner join ({{ sides() }}) using (match_id, team_id)
