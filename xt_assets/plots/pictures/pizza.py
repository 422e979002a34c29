"""A pizza chart: a slice for each rating, as long as the player's percentile in it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle, Wedge

from xt_assets.plots.colours import ink_on, mixed
from xt_assets.plots.sheet import Sheet
from xt_assets.plots.style import SMALL, theme
from xt_assets.plots.text import fixed, inches, wrap
from xt_assets.questions.answer import Answer
from xt_assets.questions.charts.player import SLICE_MARKS, slice_name
from xt_assets.questions.database import Database
from xt_assets.questions.lookup.subjects import Subject
from xt_assets.questions.matrices.surfaces import matrix_note
from xt_assets.questions.players.player import Rated
from xt_assets.questions.players.player_seasons import standing
from xt_assets.questions.words import league_name
from xt_resources.ratings import BY_METRIC
from xt_resources.ratings.profiles import GROUPS, group_of

_HOLE = 0.2  # Of the radius.
_NAME, _LINE, _ABOVE = 1.0, 0.15, 0.62  # Inches: a name's width, its lines, and the room over the circle.


def _names(axes: Axes, rows: Sequence[Rated], ways: np.ndarray, radius: float) -> None:
    """Upright, each just outside its slice, with the rate beneath. Two that would touch move apart."""
    names = [wrap(slice_name(row["metric"]), _NAME, SMALL) for row in rows]
    halves = (
        np.array(
            [
                (max(inches(line, SMALL) for line in [*name, "−0.000"]), _LINE * (len(name) + 1))
                for name in names
            ]
        )
        / 2
    )
    centres = ways * radius
    for _ in range(200):  # Outwards, until the nearest corner is off the circle.
        is_on = np.linalg.norm((np.abs(centres) - halves).clip(min=0), axis=1) < radius + 0.07
        centres = centres + 0.01 * ways * is_on[:, None]
    for _ in range(40):
        for a, b in combinations(range(len(rows)), 2):
            if (np.abs(apart := centres[a] - centres[b]) < halves[a] + halves[b] + (0.1, 0.02)).all():
                for one, sign in ((a, 1), (b, -1)):
                    centres[one] += 0.006 * (sign * apart / np.linalg.norm(apart) + ways[one] / 2)
    for row, name, (x, y) in zip(rows, names, centres, strict=True):
        rate = fixed(row["value"], BY_METRIC[row["metric"]].decimals)
        for at, line in enumerate([*name, rate]):
            colour = theme.ink if at < len(name) else theme.muted
            axes.text(
                x,
                y + _LINE * (len(name) / 2 - at),
                line,
                size=SMALL,
                color=colour,
                ha="center",
                va="center_baseline",
            )


def _slices(axes: Axes, rows: Sequence[Rated], colours: Sequence[str], radius: float) -> np.ndarray:
    """Clockwise from the top. Returns the way that each points."""
    edges, hole = 90 - np.linspace(0, 360, len(rows) + 1), _HOLE * radius
    middles = np.radians(edges[:-1] + edges[1:]) / 2
    ways = np.c_[np.cos(middles), np.sin(middles)]
    # Nearer the middle, the figures of neighbouring slices would touch.
    nearest = max(hole + 0.16, 0.042 * len(rows))
    for at, (row, colour) in enumerate(zip(rows, colours, strict=True)):
        reach, track = hole + (radius - hole) * row["percentile"] / 100, mixed(theme.paper, colour, 0.13)
        for end, face, label in ((radius, track, "track"), (reach, colour, "slice")):
            wedge = Wedge((0, 0), end, edges[at + 1], edges[at], width=end - hole, label=label)
            axes.add_patch(wedge).set(fc=face, ec=theme.paper, lw=1.6)
        is_inside = reach - 0.2 >= nearest
        x, y = ways[at] * (reach - 0.2 if is_inside else max(reach + 0.16, nearest))
        under = colour if is_inside else track
        box = {"fc": under, "lw": 0, "pad": 0.6}
        axes.text(
            x,
            y,
            str(row["percentile"]),
            size=10,
            weight="bold",
            color=ink_on(under),
            ha="center",
            va="center_baseline",
            bbox=box,
        )
    axes.add_patch(
        Circle((0, 0), (hole + radius) / 2, fill=False, ec=theme.ink, alpha=0.55, lw=0.7, ls=(0, (3, 3)))
    )
    return ways


def pizza(database: Database, player: Subject, answer: Answer, rows: Sequence[Rated]) -> Sheet:
    """`answer` is what `xt player` gives for one season, and `rows` those of its profile to draw."""
    [season] = answer.records("seasons")
    sheet = Sheet(
        f"pizza {player.name[:40]} {player.occasion}",
        season["player"],
        f"{season['team']}, {league_name(season['league'])} {season['season']}, {season['minutes']:,.0f} minutes. "
        + standing(season),
    )
    rows = sorted(rows, key=lambda row: group_of(row["metric"]))
    colours = [theme.series[GROUPS[group_of(row["metric"])][1]] for row in rows]
    named = {GROUPS[group_of(row["metric"])][0]: colour for row, colour in zip(rows, colours, strict=True)}
    sheet.key([(name, {"marker": "s", "ms": 9, "ls": "", "color": colour}) for name, colour in named.items()])
    widest = sheet.inner - 2 * (_NAME + 0.1)
    radius = sheet.tall(widest, max(3.3, 0.24 * len(rows)), widest) / 2
    axes = sheet.axes(0, 0, sheet.inner, 2 * (radius + _ABOVE))
    axes.set(xlim=(-sheet.inner / 2, sheet.inner / 2), ylim=(-radius - _ABOVE, radius + _ABOVE))
    axes.set_axis_off()
    ways = _slices(axes, rows, colours, radius)
    _names(axes, rows, ways, radius)
    sheet.advance(2 * (radius + _ABOVE))
    names = "".join(slice_name(row["metric"]) for row in rows)
    return sheet.finish(
        replace(answer.caption, notes=()),  # They are about ages, which are not drawn.
        "A slice is as long as its percentile, and the dashed ring is the median player. Rates are per 90 minutes.",
        *(f"{mark}\N{NO-BREAK SPACE}{meaning}" for mark, meaning in SLICE_MARKS.items() if mark in names),
        basis=matrix_note(database, answer.caption.matrix_id),
    )
