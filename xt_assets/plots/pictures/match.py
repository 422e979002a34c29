"""A match: how its threat and chances built up."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import polars as pl
from matplotlib.axes import Axes

from xt_assets.plots.sheet import NO_XG, Sheet
from xt_assets.plots.style import theme
from xt_assets.questions.database import Database
from xt_assets.questions.matches.momentum import MatchCharts
from xt_assets.questions.matrices.surfaces import matrix_note

_STROKES = {"home": "solid", "away": (0, (4, 1.2))}


def card() -> dict[str, Any]:
    """Give the look of a red card."""
    corners = [(-2, -3), (2, -3), (2, 3), (-2, 3), (-2, -3)]
    return {"marker": corners, "color": "#d0021b", "mec": theme.paper, "ms": 13, "ls": ""}


def ball(colour: str) -> dict[str, Any]:
    return {"marker": "o", "color": colour, "mec": theme.ink, "mew": 1.2, "ms": 9, "ls": ""}


def is_without_xg(shots: pl.DataFrame) -> bool:
    return shots.height > 0 and shots["xg"].is_null().all()


def sides_of(match: Mapping[str, Any]) -> list[tuple[str, str, str]]:
    """List each side with its team and its colour."""
    names = match["home_team"], match["away_team"]
    return list(zip(("home", "away"), names, theme.sides(*names), strict=True))


def marks_key(marks: pl.DataFrame) -> list[tuple[str, dict[str, Any]]]:
    """Give the entries of a key for whichever of goals and dismissals a match had."""
    looks = {False: ("Goal", ball(theme.faint)), True: ("Sent off", card())}
    return [looks[is_dismissal] for is_dismissal in sorted(set(marks["kind"] == "dismissal"))]


def clock(axes: Axes, marks: pl.DataFrame) -> None:
    for start in marks.filter("is_break")["match_second"]:
        axes.axvline(start, color=theme.muted, lw=0.7, zorder=1)
    axes.set_xticks(marks["match_second"].to_list(), marks["label"].to_list())
    axes.set_xlim(0, marks["match_second"][-1])
    axes.tick_params(axis="x", pad=5)


def _label_totals(axes: Axes, totals: list[float], colours: list[str], tall: float) -> None:
    """Write the totals at the ends of the lines, pushed apart if they would touch."""
    push = max(0.19 / tall * axes.get_ylim()[1] - abs(totals[0] - totals[1]), 0) / 2
    for total, colour, is_higher in zip(
        totals, colours, (totals[0] >= totals[1], totals[0] < totals[1]), strict=True
    ):
        height = total + (push if is_higher else -push)
        look: dict[str, Any] = {"color": theme.written(colour), "weight": "bold", "va": "center"}
        axes.text(1.015, height, f"{total:.2f}", transform=axes.get_yaxis_transform(), **look)


def timeline(database: Database, answer: MatchCharts) -> Sheet:
    match, sides, marks = answer.match, sides_of(answer.match), answer.frame("incidents").drop_nulls("label")
    running, ticks = answer.frame("running"), answer.frame("clock")
    lacks_xg = is_without_xg(answer.frame("shots").drop_nulls("size"))
    is_dismissal = pl.col("kind") == "dismissal"
    sheet = Sheet(f"timeline {match['occasion']}", match["result"], f"{match['when']}. Running totals.")
    sheet.key(
        [(team, {"color": colour, "lw": 2, "ls": _STROKES[side]}) for side, team, colour in sides]
        + marks_key(marks)
    )
    charts = {"xt": "Expected Threat (xT)"} | ({} if lacks_xg else {"xg": "Expected goals (xG)"})
    for measure, heading in charts.items():
        sheet.heading(heading)
        tall = sheet.tall(2.05, 1.3, 5)
        axes, totals = sheet.axes(0.4, 0.32, sheet.inner - 0.9, tall), []
        for side, _, colour in sides:
            own = running.filter(measure=measure, side=side)
            times, levels = np.r_[0, own["match_second"]], np.r_[0, own["total"]]
            totals.append(levels[-1])
            line = np.r_[times, 60 * match["minutes"]], np.r_[levels, levels[-1]]
            axes.step(*line, where="post", color=colour, lw=1.8, ls=_STROKES[side], clip_on=False)
            for which, look in ((is_dismissal, card()), (~is_dismissal, ball(colour))):
                when = marks.filter(which, side=side)["match_second"].to_numpy()
                axes.plot(
                    when, levels[times.searchsorted(when, side="right") - 1], zorder=4, clip_on=False, **look
                )
        axes.set_ylim(0, 1.06 * max(*totals, 0.1))
        axes.grid(axis="y")
        clock(axes, ticks)
        _label_totals(axes, totals, [colour for *_, colour in sides], tall)
        sheet.advance(tall + 0.67)
    for side, team, colour in sides:
        if labels := marks.filter(side=side)["label"].to_list():
            sheet.paragraph(f"{team}: {', '.join(labels)}", 9.5, theme.written(colour))
    chances = NO_XG if lacks_xg else "xG includes penalties."
    basis = matrix_note(database, match["matrix_id"])
    return sheet.finish(answer.caption, f"{answer.rated_moves} {chances}", basis=basis)
