"""What the charts of a team's season show, in pictures and on the site."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from xt_assets.questions.database import Database, Rows
from xt_assets.questions.queries import run

ROLLING_MATCHES = 5
_SET_PIECE_SHOTS = """
select
    match_id,
    team_id,
    situation = 'corner' as is_corner,
    round(x, 1) as start_x,
    round(y, 1) as start_y,
    round(xg, 4) as xg,
    result = 'goal' as is_goal
from all_shots
where league = $league and season = $season and source = $source
    and situation in ('corner', 'set_piece', 'direct_free_kick') and result <> 'own_goal'
order by is_goal, match_id, action_no
"""


def rolling_xg(matches: Sequence[Mapping[str, Any]], window: int = ROLLING_MATCHES) -> Rows:
    """Average a team's xG for and against over each run of matches. `matches` are its report's, the latest first."""
    rated = [each for each in reversed(matches) if each["xg"] is not None and each["xg_against"] is not None]
    runs = [rated[end - window : end] for end in range(window, len(rated) + 1)]
    return Rows.typed(
        {"day": "VARCHAR", "xg": "DOUBLE", "xg_against": "DOUBLE"},
        [
            (own[-1]["day"], *(round(fmean(each[name] for each in own), 4) for name in ("xg", "xg_against")))
            for own in runs
        ],
    )


def set_piece_shots(database: Database, league: str, season: str, source: str) -> Rows:
    """Return a league-season's shots from corners, free kicks and throws, with the goals last."""
    return run(database, _SET_PIECE_SHOTS, league=league, season=season, source=source)
