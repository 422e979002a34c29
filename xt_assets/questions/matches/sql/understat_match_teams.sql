-- Understat's own total combines the shots of one attack, so it can be less than their sum.
with shots as (
    select match_id, team_id, count(*) as shots, count(*) filter (shot_result in ('goal', 'saved')) as on_target
    from ({{ match_play() }})
    where type = 'shot'
    group by all
),

context as (select match_id, home_contexg, away_contexg from contexg_matches where source = 'understat' and {{ chosen() }})

select
    match_id,
    team_id,
    team,
    goals,
    coalesce(shots, 0) as shots,
    coalesce(on_target, 0) as on_target,
    if(is_home, home_xg, away_xg) as xg,
    if(is_home, home_contexg, away_contexg) as contexg,
    if(is_home, home_deep, away_deep) as deep_completions,
    if(is_home, home_ppda, away_ppda) as ppda
from ({{ sides() }})
inner join ({{ match_rows() }}) using (match_id)
left join shots using (match_id, team_id)
left join context using (match_id)
order by match_id, is_home desc
