"""`xt.plot`: pictures of a matrix or a frame of actions, with no home.

A frame is Polars' or pandas', from `xt.read` or `home.actions()`, or any selection of its rows. Each function returns
a Matplotlib figure. Given `ax`, it draws on those axes and returns them.
"""

from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from expected_threat.frames import Matrix
from xt_assets.plots import of_frames
from xt_assets.plots.request import Presentation
from xt_assets.questions.charts.player import BEST_MOVES
from xt_resources.errors import UsageError

if TYPE_CHECKING:
    from matplotlib.axes import Axes

__all__ = ["matrix", "moves", "network", "shots"]


class Style(TypedDict, total=False):
    """Every plot takes these, as a home's plots do."""

    title: str
    subtitle: str
    shape: str
    theme: str


def matrix(matrix: Matrix, *, ax: "Axes | None" = None, **style: Unpack[Style]) -> Any:
    """Draw a matrix with its values."""
    if not isinstance(matrix, Matrix):
        raise UsageError(
            f"A matrix from xt.fit, xt.matrix or a home is needed, not a {type(matrix).__name__}."
        )
    return of_frames.matrix(matrix._found.parts, matrix.caption).drawn(ax, Presentation(**style))


def moves(
    actions: Any,
    *,
    limit: int = BEST_MOVES,
    value: str = "rated_xt",
    ax: "Axes | None" = None,
    **style: Unpack[Style],
) -> Any:
    """Draw the passes, carries and take-ons that added most threat, by the column `value`."""
    return of_frames.moves(actions, limit, value).drawn(ax, Presentation(**style))


def shots(actions: Any, *, ax: "Axes | None" = None, **style: Unpack[Style]) -> Any:
    """Draw the shots, sized by xG: each team's apart if the frame is one match, and otherwise all at one goal."""
    return of_frames.shots(actions).drawn(ax, Presentation(**style))


def network(
    actions: Any, team: str | int | None = None, *, ax: "Axes | None" = None, **style: Unpack[Style]
) -> Any:
    """Draw a team's passing network. Name the `team` if the frame has more than one."""
    return of_frames.network(actions, team).drawn(ax, Presentation(**style))
