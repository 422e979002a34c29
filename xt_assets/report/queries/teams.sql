select
    ranking as part,
    league,
    team_id,
    team,
    matches,
    matrix_id,
    round(columns(['xt_per90', 'xt_conceded_per90', 'pass_xt_per90', 'carry_xt_per90', 'take_on_xt_per90']), 6),
    round(columns(['cross_xt_per90', 'possession_share']), 6)
from team_ratings
inner join ({{ rankings() }}) using (league, season)
