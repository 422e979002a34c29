with listed as materialized (
    from possession_chains
    where {{ chosen() }} and (
        coalesce(rank <= $limit, true)
        or ended_with = 'goal'
        or (match_id, possession_no) in (select match_id, possession_no from ({{ goal_moves() }}))
    )
),

names as (select match_id, map(list(player_id), list(player)) as by_id from ({{ match_squads() }}) group by all),

endings as (
    select match_id, possession_no, arg_max(minute, action_no) as minute
    from ({{ match_play() }})
    semi join listed using (match_id, possession_no)
    where in_possession
    group by all
)

select
    match_id,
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
    array_to_string([by_id[id] for id in player_ids], ', ') as players,
    if(is_home, 'home', 'away') as side
from listed
inner join ({{ sides() }}) using (match_id, team_id)
left join endings using (match_id, possession_no)
left join names using (match_id)
order by match_id, rank
