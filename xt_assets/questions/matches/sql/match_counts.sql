with counted as (
    select
        match_id,
        team_id,
        count(*) filter (type = 'shot' and (success or shot_result = 'saved')) as on_target,
        count(*) filter (type = 'pass') as passes,
        count(*) filter (type = 'pass' and success) / nullif(passes, 0) as completion,
        count(*) filter (restart = 'corner') as corners,
        count(*) filter (type = 'foul') as fouls
    from ({{ match_play() }})
    group by match_id, team_id
)

select
    match_id,
    team_id,
    side.team,
    on_target,
    passes,
    completion,
    box_entries::integer as box_entries,
    corners,
    tackles::integer as tackles,
    interceptions::integer as interceptions,
    fouls
from ({{ sides() }}) as side
left join counted using (match_id, team_id)
left join (from team_match_ratings where {{ chosen() }}) using (match_id, team_id)
order by match_id, side.is_home desc
