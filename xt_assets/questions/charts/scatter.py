"""Players or teams by two ratings at once."""

from dataclasses import dataclass, replace

from xt_assets.questions.answer import Answer, Section
from xt_assets.questions.database import Database, Rows
from xt_assets.questions.leaderboards.top import Leaderboard, top
from xt_assets.questions.lookup.ranking import TopRequest
from xt_assets.questions.teams.team_boards import team_figure
from xt_assets.questions.teams.team_ranking import TeamRanking
from xt_resources.errors import XtError

_COLUMNS = {"name": "VARCHAR", "team": "VARCHAR", "x": "DOUBLE", "y": "DOUBLE"}


@dataclass(frozen=True)
class Scatter(Answer):
    across: Leaderboard | TeamRanking
    labels: tuple[str, str]


def _label(answer: Leaderboard | TeamRanking) -> str:
    return answer.label if isinstance(answer, TeamRanking) else answer.rating.label_of(answer.asked.metric)


def scatter(database: Database, asked: TopRequest, x: str, y: str) -> Scatter:
    """Give everyone whom `xt top` ranks by both. It is of teams if only they have either rating."""
    is_of_teams = asked.teams or any(
        team_figure(each) or each.lower().startswith("contexg") for each in (x, y)
    )
    across = top(database, replace(asked, metric=x, limit=None, teams=is_of_teams))
    up = top(database, replace(asked, metric=y, limit=None, teams=is_of_teams, season=across.asked.season))
    key, name = ("team", "team") if is_of_teams else ("player_id", "player")
    heights = {each[key]: each["value"] for each in up.records()}
    points = [
        (each[name], each["team"], each["value"], heights[each[key]])
        for each in across.records()
        if each["value"] is not None and heights.get(each[key]) is not None
    ]
    if len(points) < 2:
        raise XtError(f"Fewer than two {name}s have both {x} and {y}. Widen the filters.")
    caption = replace(
        across.caption,
        matrix_id=across.caption.matrix_id or up.caption.matrix_id,
        also_credits=[each.credit for each in up.caption.held],
        notes=list(dict.fromkeys([*across.caption.notes, *up.caption.notes])),
    )
    return Scatter(
        caption, {"points": Section("", Rows.typed(_COLUMNS, points))}, across, (_label(across), _label(up))
    )
