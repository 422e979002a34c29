"""Pitches on a sheet, and what is drawn on them. Attacking to the right, y = 0 is at the bottom."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PolyCollection
from matplotlib.patches import Arc, Circle, FancyArrowPatch

from xt_assets.plots.colours import ink_on
from xt_assets.plots.sheet import Sheet
from xt_assets.plots.style import INNER, SMALL, theme
from xt_assets.plots.text import inches
from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH

BOUNDS = ("x0", "x1", "y0", "y1")
_PAD = 2.5  # Metres round the pitch, which hold the goals.
_FINAL_THIRD = 70  # No pitch is cut shorter.
_GAP = 0.15  # Inches between pitches.
# In points. A pitch is stood upright for values smaller than the first, and the last cannot be read.
_COMFORTABLE, _LEGIBLE, _SMALLEST = 7.5, 6.5, 4.5

# The depth and width of the penalty area, the goal area and the goal, and the other markings' sizes, in metres.
_BOXES = ((16.5, 40.32), (5.5, 18.32), (-2, 7.32))
_PENALTY_SPOT, _CIRCLE, _SPOT = 11, 9.15, 0.22

_DASHES = {"pass": "solid", "carry": (0, (1, 1)), "take_on": (0, (3, 1.2))}


def line_of(move: str) -> dict[str, Any]:
    return {"color": theme.moves[move], "linestyle": _DASHES[move]}


@dataclass(frozen=True)
class Panel:
    """One pitch. Its methods take the database's metres, however it is turned."""

    axes: Axes
    scale: float  # Points to the metre.
    is_upright: bool = False

    def at(self, x: Any, y: Any) -> tuple[Any, Any]:
        return (y, x) if self.is_upright else (x, y)

    def fill(self, zones: pl.DataFrame, values: np.ndarray, colours: ScalarMappable) -> np.ndarray:
        """Colours each zone, in grey where it has no value. Returns the colours."""
        x0, x1, y0, y1 = zones.select(BOUNDS).to_numpy().T
        corners = np.array([self.at(x, y) for x, y in ((x0, y0), (x1, y0), (x1, y1), (x0, y1))])
        faces = colours.get_cmap().with_extremes(bad=theme.faint)(colours.norm(np.ma.masked_invalid(values)))
        edge = min(self.scale / 8, 0.5)
        self.axes.add_collection(
            PolyCollection(
                list(corners.transpose(2, 0, 1)), facecolors=faces, edgecolors=theme.paper, lw=edge
            ),
            autolim=False,
        )
        return np.asarray(faces)

    def number(self, zones: pl.DataFrame, labels: Sequence[str], faces: np.ndarray, most: float = 10) -> bool:
        """Writes in each zone. False if some zone is too small for its label."""
        sizes = np.minimum(_label_sizes(zones, labels, self.scale, self.is_upright), most)
        # At full strength, a line beside a figure reads as a minus sign.
        for marking in (*self.axes.lines, *self.axes.patches):
            marking.set(color=theme.ink, alpha=0.22)
        # One size for all, unless a few slivers would make it tiny.
        sizes = np.minimum(sizes, max(sizes.min(), SMALL))
        for (x0, x1, y0, y1), label, size, face in zip(
            zones[BOUNDS].rows(), labels, sizes, faces, strict=True
        ):
            if label and size >= _SMALLEST:
                self.axes.text(
                    *self.at((x0 + x1) / 2, (y0 + y1) / 2),
                    label,
                    size=size,
                    color=ink_on(face),
                    ha="center",
                    va="center",
                    zorder=3,
                )
        return bool(sizes.min() >= _SMALLEST)

    def has_room(self, zones: pl.DataFrame, labels: Sequence[str]) -> bool:
        return bool(_label_sizes(zones, labels, self.scale, self.is_upright).min() >= _LEGIBLE)

    def key(self, colours: ScalarMappable, tick: Callable[[float], str], label: str = "", **bar: Any) -> None:
        """A scale of its own, in the room that `pitches` left `below` it."""
        tall = abs(np.ptp(self.axes.get_ylim())) * self.scale / 72
        axes = self.axes.inset_axes((0.1, -0.13 / tall, 0.8, 0.09 / tall))
        drawn = self.axes.figure.colorbar(colours, axes, orientation="horizontal", **bar)
        drawn.set_label(label, size=SMALL, labelpad=2)
        axes.xaxis.set_major_formatter(lambda value, _: tick(value))
        axes.tick_params(labelsize=8.5, length=2, pad=2)
        axes.spines["outline"].set_visible(False)

    def tag(self, x: float, y: float, text: str, is_above: bool = True) -> None:
        """Marks a point, with the text above or below it."""
        self.axes.plot(*self.at(x, y), "o", ms=3.5, color=theme.ink, mec=theme.paper, mew=0.6, zorder=4)
        box = {"facecolor": theme.paper, "linewidth": 0, "pad": 1.2, "alpha": 0.9}
        self.axes.annotate(
            text,
            self.at(x, y),
            (0, 6 if is_above else -12),
            textcoords="offset points",
            size=8.5,
            ha="center",
            bbox=box,
        )

    def arrow(self, start: Sequence[float], end: Sequence[float], width: float, **look: Any) -> None:
        """The head stays solid on a broken line."""
        ends, head = (self.at(*start), self.at(*end)), 4 + 1.6 * width
        look = {"shrinkA": 0, "shrinkB": 0, "zorder": 3} | look
        shaft = look | {"shrinkB": look["shrinkB"] + 0.8 * head, "capstyle": "butt"}
        if self.scale * np.hypot(*np.subtract(end, start)) > shaft["shrinkA"] + shaft["shrinkB"]:
            self.axes.add_artist(FancyArrowPatch(*ends, arrowstyle="-", lw=width, **shaft))
        tip = look | {"linestyle": "solid", "lw": 0, "mutation_scale": head}
        self.axes.add_artist(FancyArrowPatch(*ends, arrowstyle="-|>,head_length=1,head_width=0.42", **tip))


def _label_sizes(zones: pl.DataFrame, labels: Sequence[str], scale: float, is_upright: bool) -> np.ndarray:
    x0, x1, y0, y1 = zones.select(BOUNDS).to_numpy().T * scale
    wide, tall = (y1 - y0, x1 - x0) if is_upright else (x1 - x0, y1 - y0)
    ems = {label: max(7.2 * inches(line, 10) for line in label.split("\n")) for label in set(labels) if label}
    lines = np.array([label.count("\n") + 1 for label in labels])
    return np.minimum(0.82 * wide / [ems.get(label, 0.1) for label in labels], 0.75 * tall / lines)


def needs_upright(zones: pl.DataFrame, labels: Sequence[str]) -> bool:
    """An upright pitch is half as large again on a sheet of the same width."""
    scale = 72 * INNER / (PITCH_LENGTH + 2 * _PAD)
    return bool(_label_sizes(zones, labels, scale, is_upright=False).min() < _COMFORTABLE)


def least_for(zones: pl.DataFrame, labels: Sequence[str]) -> float:
    """The share of its usual size at which a pitch still has room for most zones' values."""
    scale = 72 * INNER / (PITCH_LENGTH + 2 * _PAD)
    return float(
        np.clip(1.05 * _SMALLEST / np.quantile(_label_sizes(zones, labels, scale, False), 0.1), 0.8, 1.5)
    )


def columns_for(sheet: Sheet, count: int, usual: int) -> int:
    """As many pitches to a row as makes them largest in the sheet's shape."""
    if not (shape := sheet.shape):
        return min(count, usual)
    return max(range(1, count + 1), key=lambda n: min(shape.body / n, 1.25 / np.ceil(count / n)))


def _mark_out(axes: Axes, upright: bool, from_x: float, line_width: float) -> None:
    """Draw the lines of a pitch. mplsoccer would take longer to import than a whole picture takes to draw."""
    turn = -1 if upright else 1  # As a step, it swaps x and y.
    look: dict[str, Any] = {"color": theme.tint(0.5), "lw": line_width, "zorder": 2}
    length, width, half, middle = PITCH_LENGTH, PITCH_WIDTH, PITCH_LENGTH / 2, PITCH_WIDTH / 2
    outline = [half, half, length, length, 0, 0, half], [0, width, width, 0, 0, width, width]
    axes.plot(*outline[::turn], **look)
    centre: Any = (half, middle)[::turn]
    axes.add_artist(Circle(centre, _CIRCLE, fill=False, **look))
    axes.add_artist(Circle(centre, _SPOT, **look))
    reach = np.degrees(np.arccos((_BOXES[0][0] - _PENALTY_SPOT) / _CIRCLE))
    for goal_line, inwards in ((0, 1), (length, -1)):
        for depth, span in _BOXES:
            xs = goal_line + inwards * depth * np.array([0, 1, 1, 0])
            axes.plot(*(xs, middle + span / 2 * np.array([-1, -1, 1, 1]))[::turn], **look)
        spot: Any = (goal_line + inwards * _PENALTY_SPOT, middle)[::turn]
        facing = (0 if inwards > 0 else 180) + (90 if upright else 0)
        axes.add_artist(
            Arc(spot, 2 * _CIRCLE, 2 * _CIRCLE, theta1=facing - reach, theta2=facing + reach, **look)
        )
        axes.add_artist(Circle(spot, _SPOT, **look))
    along, across = (from_x - _PAD, length + _PAD), (-_PAD, width + _PAD)[::turn]
    xlim, ylim = (along, across)[::turn]
    axes.set(xlim=xlim, ylim=ylim, aspect=1, facecolor="none", xticks=[], yticks=[])
    axes.spines[:].set_visible(False)


def pitches(
    sheet: Sheet,
    headings: Sequence[str] = ("",),
    columns: int = 1,
    *,
    upright: bool = False,
    from_x: float = 0,
    width: float = INNER,
    least: float = 0.7,
    below: float = 0,
    is_fixed: bool = False,
) -> list[Panel]:
    """A pitch under each heading, in rows of this width. An upright one may leave off its own end, to `from_x`.

    To fill a shape they grow, or shrink to the `least` share of that. One that `is_fixed` does not, and keeps left.
    """
    cut = min(from_x, _FINAL_THIRD) if upright else 0
    across, down = PITCH_LENGTH - cut + 2 * _PAD, PITCH_WIDTH + 2 * _PAD
    across, down = (down, across) if upright else (across, down)
    rows, gaps = -(-len(headings) // columns), _GAP * (columns - 1)
    height, most = ((each - gaps) / columns * down / across for each in (width, sheet.inner))
    if not is_fixed:
        height = sheet.tall(rows * height, rows * height * least, rows * most) / rows
    width, above = height * across / down, 0.2 if any(headings) else 0
    margin = 0 if is_fixed else (sheet.inner - gaps - columns * width) / 2
    panels = []
    for at, heading in enumerate(headings):
        left, inset = margin + at % columns * (width + _GAP), width * _PAD / across
        if heading:
            sheet.heading(heading, left + inset, width - inset)
        axes = sheet.axes(left, above, width, height)
        _mark_out(axes, upright, cut, line_width=1 if columns == 1 else 0.6)
        panels.append(Panel(axes, sheet.fit_pitch(axes, across, down), upright))
        if at % columns == columns - 1 or at == len(headings) - 1:
            sheet.advance(above + height + below + 0.04)
    return panels


def direction(sheet: Sheet, *, upright: bool = False) -> None:
    sheet.aside(f"Direction of attack  {'↑' if upright else '⟶'}")
