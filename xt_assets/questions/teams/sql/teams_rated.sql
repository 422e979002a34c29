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
    100 * pass_completion as completed_percent,
    100 * aerial_win_rate as aerials_won_percent,
    columns('^(long_balls|crosses|take_ons_won|box_touches|shots_on_target|clearances|fouls|yellow_cards)_per90$'),
    100 * possession_share as touches_percent
from team_ratings
where season = $season and list_contains($leagues, league)
order by league, team_id
