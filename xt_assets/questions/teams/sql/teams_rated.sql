select
    league,
    team_id,
    team,
    matches,
    matrix_id,
    xt_per90 - xt_conceded_per90 as xt_difference_per90,
    xt_per90,
    xt_conceded_per90,
    columns('^(pass|carry|take_on|cross)_xt_per90$'),
    100 * possession_share as touches_percent
from team_ratings
where season = $season and list_contains($leagues, league)
order by league, team_id
