with names as (
    select map(list(player_id), list(player)) as by_id from appearances where match_id = $match_id
),

endings as (
    select possession_no, arg_max(minute, action_no) as minute
    from actions
    where match_id = $match_id and in_possession
    group by all
)

select
    rank,
    possession_no,
    minute,
    team,
    began_with,
    ended_with,
    passes,
    open_play_xg,
    xg,
    xt,
    array_to_string([by_id[id] for id in player_ids], ', ') as players
from possession_chains
inner join ({{ sides() }}) using (team_id)
left join endings using (possession_no)
cross join names
where match_id = $match_id and (coalesce(rank <= $limit, true) or ended_with = 'goal')
order by rank
