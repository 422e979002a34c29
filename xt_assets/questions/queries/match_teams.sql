with rated as (select * from team_match_ratings where match_id = $match_id),

context as (
    select home_contexg, away_contexg from contexg_matches semi join coverage using (source) where match_id = $match_id
)

select
    $match_id as match_id,
    side.team_id,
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
left join rated using (team_id)
left join context on true
order by side.is_home desc
