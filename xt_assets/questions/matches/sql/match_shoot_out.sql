select
    match_id,
    kick_no as kick,
    team_id,
    team,
    player_id,
    player,
    if(scored, 'scored', 'missed') as outcome,
    (sum((scored and is_home)::integer) over so_far) || '-' || (sum((scored and not is_home)::integer) over so_far) as score
from shoot_outs
inner join ({{ sides() }}) using (match_id, team_id)
left join (select match_id, player_id, player from ({{ match_squads() }})) using (match_id, player_id)
window so_far as (partition by match_id order by kick_no)
order by match_id, kick_no
