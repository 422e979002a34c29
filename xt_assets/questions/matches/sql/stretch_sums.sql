-- What each side did in each stretch, by the rules of its ratings for the whole match.
select
    match_id,
    stretch,
    is_home,
    count(*) filter (type = 'shot') as shots,
    count(*) filter (type = 'shot' and (success or shot_result = 'saved')) as on_target,
    count(*) filter (type not in ('carry', 'foul', 'foul_won')) as touches,
    count(*) filter (is_pass) as passes,
    count(*) filter (is_pass and success) as completed,
    count(*) filter (restart = 'corner') as corners,
    count(*) filter (type = 'tackle') as tackles,
    count(*) filter (type = 'interception') as interceptions,
    count(*) filter (type = 'foul') as fouls,
    count(*) filter (type = 'shot' and success) as scored,
    count(*) filter (type = 'own_goal') as own_goals,
    coalesce(sum(xg), 0) as xg,
    coalesce(sum(rated_xt), 0) as xt
from (
    select
        *,
        type = 'pass' and not is_cross and not is_offside
        and body_part is distinct from 'hand' and restart is distinct from 'throw_in' as is_pass
    from ({{ match_play() }})
    inner join ({{ stretch_actions() }}) using (match_id, action_no)
)
group by all
order by match_id, stretch, is_home desc
