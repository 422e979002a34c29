with sides as (
    from team_matches semi join ({{ match_rows() }}) using (source, match_id) where {{ chosen() }}
),

rated as (from team_match_ratings where {{ chosen() }} and $has_events),

context as (from contexg_matches where {{ chosen() }})

select
    match_id,
    team_id,
    sides.team,
    sides.goals,
    sides.shots,
    on_target,
    sides.xg,
    if(sides.is_home, home_contexg, away_contexg) as contexg,
    deep as deep_completions,
    ppda,
    sides.xt,
    pass_xt,
    carry_xt,
    take_on_xt,
    cross_xt,
    possession_share
from sides
left join rated using (match_id, team_id)
left join context using (source, match_id)
order by match_id, sides.is_home desc
