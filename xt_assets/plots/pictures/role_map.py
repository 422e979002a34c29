"""A small map of what a player did in a season, of the kind that suits the role."""

from typing import Any

import numpy as np
from matplotlib.colors import LinearSegmentedColormap

from xt_assets.plots.pitch import line_of, pitches
from xt_assets.plots.sheet import Sheet
from xt_assets.plots.style import theme
from xt_assets.plots.text import inches
from xt_assets.questions.database import Rows
from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH

_ARROWS = {"pass": "Best passes", "carry": "Best runs"}


def _dots() -> dict[str, tuple[str, dict[str, Any]]]:
    return {
        "shot": ("Other shots", {"marker": "o", "facecolor": "none", "edgecolor": theme.muted}),
        "goal": ("Goals", {"marker": "o", "facecolor": theme.accent, "edgecolor": theme.paper}),
        "interception": (
            "Interceptions",
            {"marker": "o", "facecolor": theme.series[2], "edgecolor": "none", "alpha": 0.55},
        ),
        "tackle": ("Tackles", {"marker": "^", "facecolor": theme.accent, "edgecolor": "none", "alpha": 0.75}),
        "block": ("Blocks", {"marker": "s", "facecolor": theme.ink, "edgecolor": "none", "alpha": 0.55}),
        "save": ("Saved", {"marker": "o", "facecolor": "none", "edgecolor": theme.main}),
        "conceded": (
            "Conceded",
            {"marker": "o", "facecolor": theme.accent, "edgecolor": theme.paper, "alpha": 0.85},
        ),
    }


def _key(sheet: Sheet, entries: list[tuple[str, dict[str, Any]]], width: float) -> None:
    left = 0.0
    for label, look in entries:
        if left + (wide := inches(label, 7) + 0.3) > width + 0.1:
            left = 0
            sheet.advance(0.13)
        sheet.line((left, left + 0.08, left + 0.16), [0.06] * 3, markevery=[1], ms=4, **look)
        sheet.write(left + 0.2, 0.06, label, size=7, va="center")
        left += wide
    sheet.advance(0.15)


def role_map(sheet: Sheet, actions: Rows, role: str, width: float) -> str:
    """`actions` are from `role_map.sql`. Returns how to read it."""
    is_keeper, marks = role == "goalkeeper", actions.frame()
    (panel,) = pitches(sheet, upright=is_keeper, width=width, from_x=62, is_fixed=True)
    if (touches := marks.filter(kind="touch")).height:
        pitch = ((0, PITCH_LENGTH), (0, PITCH_WIDTH))
        counts, *_ = np.histogram2d(touches["start_x"], touches["start_y"], (15, 10), pitch)
        grey = LinearSegmentedColormap.from_list("", [theme.paper, theme.ink])
        limits = panel.axes.axis()
        shade = {"cmap": grey, "vmin": 0, "vmax": 3.5 * counts.max(), "interpolation": "bicubic"}
        panel.axes.imshow(counts.T, origin="lower", extent=(*pitch[0], *pitch[1]), **shade)
        panel.axes.axis(limits)
    entries = []
    for kind, (label, look) in _dots().items():
        if (dots := marks.filter(kind=kind)).height:
            areas = (5 + 60 * dots["worth"]).fill_null(10)
            panel.axes.scatter(*panel.at(dots["start_x"], dots["start_y"]), areas, lw=0.5, zorder=3.5, **look)
            marker = {"marker": look["marker"], "mfc": look["facecolor"], "mec": look["edgecolor"], "lw": 0}
            entries.append((f"{label} ({dots.height})", marker))
    for kind, label in _ARROWS.items():
        if (moves := marks.filter(kind=kind)).height:
            for x0, y0, x1, y1 in moves["start_x", "start_y", "end_x", "end_y"].rows():
                panel.arrow((x0, y0), (x1, y1), 0.7, alpha=0.8, **line_of(kind))
            entries.append((f"{label} ({moves.height})", line_of(kind) | {"lw": 1.2}))
    way = ("Direction of attack ↑, the opponents'" if is_keeper else "Direction of attack ⟶", {"lw": 0})
    _key(sheet, [*entries, way], width)
    if is_keeper:
        return "A larger circle was harder to save, by post-shot xG."
    has_shots = marks["kind"].is_in(["shot", "goal"]).any()
    return (
        "Shading is where the player acts, and arrows are the moves that added most xT."
        + " A larger circle is more xG." * has_shots
    )
