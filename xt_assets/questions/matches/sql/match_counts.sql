with counted as (
    select
        match_id,
        team_id,
        count(*) filter (type = 'shot' and (success or shot_result = 'saved')) as on_target,
        count(*) filter (restart = 'corner') as corners
    from ({{ match_play() }})
    group by match_id, team_id
)

select
    match_id,
    team_id,
    side.team,
    on_target,
    passes_attempted::integer as passes,
    pass_completion as completion,
    box_entries::integer as box_entries,
    corners,
    tackles::integer as tackles,
    interceptions::integer as interceptions,
    fouls::integer as fouls
from ({{ sides() }}) as side
left join counted using (match_id, team_id)
left join (from team_match_ratings where {{ chosen() }}) using (match_id, team_id)
order by match_id, side.is_home desc
