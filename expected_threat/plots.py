"""`home.plot`: each kind of `xt plot`, with the same arguments."""

from typing import TYPE_CHECKING, Any, Protocol, cast, overload

from expected_threat.arguments import Arguments, bind, describe
from xt_assets.cli.output import notice
from xt_assets.plots.drawing import Kind
from xt_assets.plots.kinds import matches, matrices, players, pressing, rankings, teams
from xt_assets.plots.request import Presentation
from xt_assets.questions.request import parameters_of
from xt_resources.storage.home import Home

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class _PlotMethod(Protocol[Arguments]):
    """A plot's method takes its kind's own arguments, and those that any kind takes."""

    @overload
    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> "Figure": ...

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


def _method(kind: Kind[Arguments]) -> _PlotMethod[Arguments]:
    shared = parameters_of(Presentation)

    def draw(self: "Plots", *args: Any, **kwargs: Any) -> "Figure":
        bind(signature, self, *args, **kwargs)
        presentation = Presentation(**{each.name: kwargs.pop(each.name, None) for each in shared})
        # The home is opened afresh, so that a change to the theme is seen.
        sheet, notices = kind.picture(Home(self._home.root), kind.request(*args, **kwargs), presentation)
        for note in notices:
            notice(note)
        return sheet.figure

    name = kind.read.__name__
    draw.__name__, draw.__qualname__, draw.__doc__ = name, f"Plots.{name}", kind.read.__doc__
    signature = describe(draw, [*parameters_of(kind.request), *shared])
    return cast("_PlotMethod[Arguments]", draw)


class Plots:
    """Each method returns a Matplotlib figure, which a notebook shows and `savefig` saves."""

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
    frame = _method(pressing.frame)
    pressure = _method(pressing.pressure)
    line_breaks = _method(pressing.line_breaks)
    leaderboard = _method(rankings.leaderboard)
    contexg = _method(rankings.contexg)
    round = _method(rankings.round)
    table = _method(rankings.table)
    points = _method(rankings.points)
    forecast = _method(rankings.forecast)
    race = _method(rankings.race)
    scatter = _method(rankings.scatter)
    rolling = _method(teams.rolling)
    set_pieces = _method(teams.set_pieces)
