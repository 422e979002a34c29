"""A team's season: its xG as a rolling average, and its shots from set pieces."""

from dataclasses import replace
from datetime import date
from typing import Any

import numpy as np
import polars as pl
from matplotlib.colors import to_rgba

from xt_assets.plots.pitch import direction, pitches
from xt_assets.plots.sheet import Sheet
from xt_assets.plots.style import theme
from xt_assets.questions.database import Rows
from xt_assets.questions.teams.team import OppositionReport
from xt_assets.questions.words import counted, league_name

_AREA = 700  # Of a shot at an xG of 1, in square points.
_USUAL_XG = 0.08  # The size of a shot that has none.
_FROM_X = 66


def _sheet(kind: str, report: OppositionReport, title: str, subtitle: str) -> Sheet:
    where = f"{league_name(report.season.league)} {report.season.season}"
    said = " ".join([f"{where}. {subtitle}", *report.caption.cautions])
    return Sheet(f"{kind} {report.team[:40]} {where}", f"{report.team}: {title}", said)


def rolling(report: OppositionReport, averages: Rows, window: int) -> Sheet:
    sheet = _sheet(
        f"rolling {window}",
        report,
        "xG for and against",
        f"The average of the last {counted(window, 'match', 'matches')}.",
    )
    rows, own = averages.frame(), theme.colour_of(report.team)
    colours = own, theme.sides(report.team, "")[1]
    made, allowed, at = rows["xg"].to_numpy(), rows["xg_against"].to_numpy(), np.arange(rows.height)
    lines = (("For", made, colours[0]), ("Against", allowed, colours[1]))
    sheet.key(
        [(f"{name}, now {values[-1]:.2f}", {"color": colour, "lw": 2.4}) for name, values, colour in lines]
    )
    tall = sheet.tall(3.6, 2.4, 6.5)
    axes = sheet.axes(0.6, 0.1, sheet.inner - 0.9, tall)
    for (_, values, colour), is_ahead in zip(lines, (made >= allowed, made < allowed), strict=True):
        axes.plot(at, values, color=colour, lw=2.4)
        axes.fill_between(at, made, allowed, is_ahead, interpolate=True, color=colour, alpha=0.15, lw=0)
    ticks = at[::-1][:: -(-rows.height // 6)]
    axes.set_xticks(
        ticks, [f"{day.day} {day:%b}" for day in map(date.fromisoformat, rows["day"].gather(ticks))]
    )
    axes.set(xlim=(0, at[-1]), ylim=(0, 1.1 * max(*made, *allowed, 0.1)), ylabel="xG per match")
    axes.grid(axis="y")
    sheet.advance(tall + 0.4)
    return sheet.finish(replace(report.caption, notes=[]), "Penalties are included.")


def set_pieces(report: OppositionReport, shots: pl.DataFrame) -> Sheet:
    """Draw the set-piece shots of the team's matches, for and against."""
    sheet = _sheet("set pieces", report, "set pieces", "Shots from corners, free kicks and throw-ins.")
    kinds = (("From a corner", True, theme.main), ("From a free kick or a throw-in", False, theme.accent))
    dot = {"marker": "o", "ls": "", "ms": 8}
    sheet.key(
        [(name, dot | {"color": to_rgba(colour, 0.15), "mec": colour}) for name, _, colour in kinds]
        + [("Goal", dot | {"color": theme.muted, "mec": theme.ink})]
    )
    sides = {"For": pl.col("team_id") == report.team_id, "Against": pl.col("team_id") != report.team_id}
    headings = []
    for name, is_own in sides.items():
        own = shots.filter(is_own)
        worth = f", {own['xg'].sum():.1f} xG" if own["xg"].count() else ""
        headings.append(
            f"{name}: {counted(own.filter('is_goal').height, 'goal')}, {counted(own.height, 'shot')}{worth}"
        )
    columns = 2 if sheet.is_wide or sheet.page.request.shape == "square" else 1
    panels = pitches(sheet, headings, columns, upright=True, from_x=_FROM_X, least=0.5)
    for panel, is_own in zip(panels, sides.values(), strict=True):
        for _, is_corner, colour in kinds:
            for is_goal in (False, True):
                own = shots.filter(is_own, pl.col("start_x") >= _FROM_X, is_corner=is_corner, is_goal=is_goal)
                areas = _AREA * (panel.scale / 6.5) ** 1.5 * own["xg"].fill_null(_USUAL_XG).to_numpy()
                look: dict[str, Any] = {
                    "fc": to_rgba(colour, 0.9 if is_goal else 0.15),
                    "ec": theme.ink if is_goal else colour,
                }
                panel.axes.scatter(
                    *panel.at(*own["start_x", "start_y"].to_numpy().T),
                    areas,
                    lw=0.7,
                    zorder=3 + is_goal,
                    **look,
                )
    direction(sheet, upright=True)
    note = "A larger circle is a better chance. Penalties and own goals are left out."
    if far := shots.height - shots.filter(pl.col("start_x") >= _FROM_X).height:
        note += f" Counted but too far out to draw: {counted(far, 'shot')}."
    return sheet.finish(replace(report.caption, notes=[]), note)
