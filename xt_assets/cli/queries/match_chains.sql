with names as (
    select map(list(player_id), list(player)) as by_id from appearances where match_id = $match_id
)

select
    possession_no,
    clock(period, end_seconds) as minute,
    team,
    began_with,
    ended_with,
    passes,
    xg,
    xt,
    array_to_string([by_id[id] for id in player_ids], ', ') as players
from possession_chains
inner join sides($match_id) using (team_id)
cross join names
where match_id = $match_id
qualify row_number() over (order by xg desc, xt desc, possession_no) <= $limit or ended_with = 'goal'
order by xg desc, xt desc, possession_no
