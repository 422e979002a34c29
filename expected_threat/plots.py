"""`home.plot`: each kind of `xt plot`, with the same arguments."""

import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, Protocol, cast, overload

from expected_threat.arguments import plain
from xt_assets.cli.output import notice
from xt_assets.plots.drawing import Drawing, parameters_of, picture
from xt_assets.plots.kinds import matches, matrices, players, rankings, teams
from xt_assets.questions.database import Database
from xt_resources.storage.home import Home

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_Arguments = ParamSpec("_Arguments")


class _Method(Protocol[_Arguments]):
    """Takes a kind's own arguments, and those that any kind takes."""

    @overload
    def __call__(self, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> "Figure": ...

    @overload
    def __call__(
        self,
        *args: Any,
        title: str | None = None,
        subtitle: str | None = None,
        shape: str | None = None,
        theme: str | None = None,
        **kwargs: Any,
    ) -> "Figure": ...


def _method(kind: Callable[Concatenate[Database, _Arguments], Drawing]) -> _Method[_Arguments]:
    itself = inspect.Parameter("self", inspect.Parameter.POSITIONAL_ONLY)
    signature = inspect.Signature([itself, *parameters_of(kind)], return_annotation="Figure")

    def draw(*args: Any, **kwargs: Any) -> "Figure":
        typed = {name: plain(each) for name, each in signature.bind(*args, **kwargs).arguments.items()}
        if isinstance(typed.get("season"), int):
            typed["season"] = str(typed["season"])
        # Afresh, so that a change to the theme is seen.
        sheet, notices = picture(Home(typed.pop("self")._home.root), kind, **typed)
        for note in notices:
            notice(note)
        return sheet.figure

    draw.__name__, draw.__qualname__, draw.__doc__ = kind.__name__, f"Plots.{kind.__name__}", kind.__doc__
    draw.__signature__ = signature  # type: ignore[attr-defined]
    return cast("_Method[_Arguments]", draw)


class Plots:
    """Each returns a Matplotlib figure, which a notebook shows and `savefig` saves."""

    def __init__(self, home: Home) -> None:
        self._home = home

    matrix = _method(matrices.matrix)
    leagues = _method(matrices.leagues)
    difference = _method(matrices.difference)
    threat_against = _method(matrices.threat_against)
    probabilities = _method(matrices.probabilities)
    transitions = _method(matrices.transitions)
    horizons = _method(matrices.horizons)
    calibration = _method(matrices.calibration)
    timeline = _method(matches.timeline)
    momentum = _method(matches.momentum)
    shots = _method(matches.shots)
    chain = _method(matches.chain)
    player = _method(players.player)
    profile = _method(players.profile)
    pizza = _method(players.pizza)
    dossier = _method(players.dossier)
    compare = _method(players.compare)
    network = _method(teams.network)
    passing = _method(teams.passing)
    threat = _method(teams.threat)
    heatmap = _method(teams.heatmap)
    leaderboard = _method(rankings.leaderboard)
    contexg = _method(rankings.contexg)
    round = _method(rankings.round)
