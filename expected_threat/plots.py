"""`home.plot`: each kind of `xt plot`, with the same arguments."""

import inspect
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec

from expected_threat.arguments import plain
from xt_assets.cli.output import notice
from xt_assets.plots import kinds
from xt_assets.questions.database import Database, open_database
from xt_resources.storage.home import Home

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from xt_assets.plots.sheet import Sheet

_Arguments = ParamSpec("_Arguments")


def _method(
    kind: Callable[Concatenate[Database, _Arguments], "Sheet"],
) -> Callable[Concatenate["Plots", _Arguments], "Figure"]:
    signature = inspect.signature(kind)

    def draw(self: "Plots", /, *args: Any, **kwargs: Any) -> "Figure":
        with open_database(self._home) as database:
            given = signature.bind(database, *args, **kwargs).arguments
            typed = {name: plain(each) for name, each in given.items()}
            if isinstance(typed.get("season"), int):
                typed["season"] = str(typed["season"])
            sheet = kinds.KINDS[kind.__name__](**typed)
        for note in sheet.notices:
            notice(note)
        return sheet.figure

    draw.__name__, draw.__qualname__, draw.__doc__ = kind.__name__, f"Plots.{kind.__name__}", kind.__doc__
    draw.__signature__ = signature.replace(return_annotation="Figure")  # type: ignore[attr-defined]
    return draw


class Plots:
    """Each returns a Matplotlib figure, which a notebook shows and `savefig` saves."""

    def __init__(self, home: Home) -> None:
        self._home = home

    matrix = _method(kinds.matrix)
    leagues = _method(kinds.leagues)
    difference = _method(kinds.difference)
    threat_against = _method(kinds.threat_against)
    probabilities = _method(kinds.probabilities)
    transitions = _method(kinds.transitions)
    horizons = _method(kinds.horizons)
    timeline = _method(kinds.timeline)
    shots = _method(kinds.shots)
    chain = _method(kinds.chain)
    network = _method(kinds.network)
    player = _method(kinds.player)
    profile = _method(kinds.profile)
    dossier = _method(kinds.dossier)
    compare = _method(kinds.compare)
    leaderboard = _method(kinds.leaderboard)
    passing = _method(kinds.passing)
    contexg = _method(kinds.contexg)
    calibration = _method(kinds.calibration)
