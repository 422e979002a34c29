with context as (
    select match_id, home_contexg, away_contexg from contexg_matches semi join coverage using (source) where {{ chosen() }}
)

select
    match_id,
    team_id,
    side.team,
    side.goals,
    shots,
    xg,
    if(side.is_home, home_contexg, away_contexg) as contexg,
    xt,
    pass_xt,
    carry_xt,
    take_on_xt,
    cross_xt,
    possession_share
from ({{ sides() }}) as side
left join (from team_match_ratings where {{ chosen() }}) using (match_id, team_id)
left join context using (match_id)
order by match_id, side.is_home desc
