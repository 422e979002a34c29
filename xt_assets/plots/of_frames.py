"""Pictures of a matrix or a frame of actions that is in no home, on a sheet or on a user's own axes."""

from collections.abc import Callable
from typing import Any, NamedTuple

from matplotlib.axes import Axes

from xt_assets.plots.fitting import fitted
from xt_assets.plots.on_axes import OnAxes
from xt_assets.plots.pictures.match import sides_of
from xt_assets.plots.pictures.matrices import draw_values
from xt_assets.plots.pictures.network import draw_network
from xt_assets.plots.pictures.player import draw_moves, which_moves
from xt_assets.plots.pictures.shots import draw_both_teams, draw_one_goal
from xt_assets.plots.pictures.surfaces import threat_scale, within
from xt_assets.plots.request import Presentation
from xt_assets.plots.sheet import Sheet
from xt_assets.plots.style import DARK, LIGHT
from xt_assets.questions.answer import Caption
from xt_assets.questions.charts.player import move_arrows
from xt_assets.questions.own_data.own_charts import ChosenActions, own_moves, own_network, own_shots
from xt_assets.stages.threat.matrix import Parts
from xt_resources.errors import UsageError


class FramePicture(NamedTuple):
    title: str
    subtitle: str
    draw: Callable[[Sheet], str]  # Returns a note on how to read it.
    caption: Caption

    @classmethod
    def of(
        cls, selection: ChosenActions, what: str, subtitle: str, draw: Callable[[Sheet], str]
    ) -> "FramePicture":
        title = f"{selection.whose}: {what}" if selection.whose else what.capitalize()
        covers = [f"Covers {selection.covers}."] if selection.covers else []
        return cls(title, subtitle, draw, Caption("", also_credits=[selection.credit], notes=covers))

    def drawn(self, axes: Axes | None, presentation: Presentation) -> Any:
        """Return the axes, or with none a figure of its own."""
        if axes is not None and not isinstance(axes, Axes):
            raise UsageError(f"ax must be one Matplotlib Axes, not {type(axes).__name__}.")
        if axes is not None and (presentation.shape or presentation.subtitle):
            raise UsageError("Your own axes take no shape or subtitle. Leave those out, or leave out ax.")

        def draw() -> Sheet:
            sheet = Sheet("", self.title, self.subtitle) if axes is None else OnAxes(axes, self.title)
            return sheet.finish(self.caption, self.draw(sheet), basis="")

        presentation = presentation.as_meant()
        sheet = fitted(draw, DARK if presentation.theme == "dark" else LIGHT, presentation)
        return sheet.figure if axes is None else axes


def matrix(parts: Parts, caption: Caption) -> FramePicture:
    zones = parts.zones.sort("zone")
    return FramePicture(
        f"Expected Threat: {parts.about('recipe')}",
        f"The chance of scoring{within(parts)} from each zone, in percent.",
        lambda sheet: draw_values(sheet, zones, "xt", threat_scale(zones["xt"].to_numpy()), "xT"),
        Caption("", also_credits=[caption.credit], notes=[f"Matrix: {caption.subject}.", *caption.notes]),
    )


def moves(actions: Any, limit: int, value: str) -> FramePicture:
    if not isinstance(limit, int) or limit < 1:
        raise UsageError("limit must be a whole number of moves, 1 or more.")
    gains, selection = own_moves(actions, value)
    best = move_arrows(gains, limit)
    what = "threatening passes and carries"
    return FramePicture.of(selection, what, which_moves(gains, best), lambda sheet: draw_moves(sheet, best))


def shots(actions: Any) -> FramePicture:
    circles, teams, selection = own_shots(actions)

    def draw(sheet: Sheet) -> str:
        if teams:
            return draw_both_teams(sheet, sides_of(teams), circles)
        return draw_one_goal(sheet, circles, selection.whose)

    subtitle = "Each shot." if circles["xg"].is_null().all() else "Each shot, sized by its xG."
    if teams:
        selection = selection._replace(whose=" v ".join(teams.values()))
    return FramePicture.of(selection, "shots", subtitle, draw)


def network(actions: Any, team: str | int | None) -> FramePicture:
    answer, selection = own_network(actions, team)
    subtitle = (
        "Completed open-play passes by the first eleven to act, until a twelfth does, "
        "or over several matches by the eleven most used."
    )
    name = selection.whose or "That team"
    return FramePicture.of(
        selection, "passing network", subtitle, lambda sheet: draw_network(sheet, answer, name)
    )
