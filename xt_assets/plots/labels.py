"""Naming the dots of a chart, so that no name is covered or could be taken for another dot's."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from xt_assets.plots.sheet import Sheet
from xt_assets.plots.style import SMALL, theme
from xt_assets.plots.text import inches, shorten

# In points: how far from its dot's edge a name may stand. At the first it needs no line, if no other dot is near.
_GAPS = np.array([2.0, 7, 12, 18, 25, 33, 42, 54, 68, 85, 105, 130])
_ANGLES = np.radians(np.arange(0, 360, 15))
_CLEARLY_NEARER = 5
_SMALLEST = 6  # Points of a name on small axes.
_ALONG = np.linspace(0, 1, 24)[:, None]
# What a place costs, in points of distance.
_NEVER, _ON_A_NAMED_DOT, _THROUGH_A_NAME, _THROUGH_A_DOT, _CROSSING, _ON_A_DOT, _ASTRAY = (
    1e5,
    3e3,
    1e3,
    60,
    45,
    35,
    22,
)


def _gaps(centres: np.ndarray, half: np.ndarray, points: np.ndarray) -> np.ndarray:
    """From each box to each point."""
    return np.linalg.norm((np.abs(points - centres[:, None]) - half).clip(min=0), axis=2)


class _Places:
    """Everywhere that one name could stand. All is in points."""

    def __init__(self, dot: np.ndarray, radius: float, half: np.ndarray) -> None:
        ways = np.tile(np.c_[np.cos(_ANGLES), np.sin(_ANGLES)], (len(_GAPS), 1))
        self.half, self.reach = half, np.repeat(_GAPS, len(_ANGLES))
        self.starts, self.ends = dot + radius * ways, dot + (radius + self.reach[:, None]) * ways
        self.centres = self.ends + half * np.clip(3 * ways, -1, 1)
        self.leaders = self.starts[:, None] + _ALONG * (self.ends - self.starts)[:, None]

    def clashes(self, other: "_Places", at: int) -> np.ndarray:
        """What each place costs, with another name where it is."""
        centre, leader = other.centres[at], other.leaders[at]
        overlaps = (np.abs(self.centres - centre) < self.half + other.half + 1).all(axis=1)
        is_cut = (np.abs(self.leaders - centre) < other.half + 1).all(axis=2).any(axis=1)
        cuts = (_gaps(self.centres, self.half, leader) < 1).any(axis=1)

        def sides(start: np.ndarray, end: np.ndarray, points: np.ndarray) -> np.ndarray:
            return np.asarray(((end - start) * (points - start)[..., ::-1]) @ (1, -1))

        mine, theirs = (self.starts, self.ends), (leader[0], leader[-1])
        crosses = (sides(*mine, theirs[0]) * sides(*mine, theirs[1]) < 0) & (
            sides(*theirs, mine[0]) * sides(*theirs, mine[1]) < 0
        )
        return np.asarray(_NEVER * overlaps + _THROUGH_A_NAME * (is_cut | cuts) + _CROSSING * crosses)


def _settled(places: Sequence[_Places], costs: Sequence[np.ndarray]) -> dict[int, int]:
    """The hardest to place go first. Then each moves if it has a better place, until none has."""
    chosen: dict[int, int] = {}
    clashes: dict[tuple[int, int, int], np.ndarray] = {}
    for _ in range(4):
        before = dict(chosen)
        for one in sorted(range(len(places)), key=lambda each: -np.sort(costs[each])[:12].sum()):
            others = [(one, other, at) for other, at in chosen.items() if other != one]
            clashes |= {
                key: places[one].clashes(places[key[1]], key[2]) for key in others if key not in clashes
            }
            chosen[one] = int(np.argmin(costs[one] + sum(clashes[key] for key in others)))
        if chosen == before:
            break
    return chosen


def label_points(
    sheet: Sheet,
    axes: Axes,
    x: np.ndarray,
    y: np.ndarray,
    areas: np.ndarray,
    labels: Sequence[str],
    lines: Sequence[np.ndarray] = (),
) -> None:
    """Names the first dots from the nearest free space, with a line back to any that could be in doubt.

    Names also keep off the text that is there already, and if they can, off `lines`, each a row of x over a row of y.
    """
    if sheet.page.is_draft:
        return
    sheet.settle()
    axes.apply_aspect()
    to_points = axes.transData + sheet.figure.dpi_scale_trans.inverted()
    dots, radii, unit = 72 * to_points.transform(np.c_[x, y]), np.sqrt(areas) / 2 + 0.6, 72 / sheet.figure.dpi
    low, high = unit * axes.bbox.get_points()
    strokes = np.reshape([start + _ALONG * (end - start) for start, end in map(np.transpose, lines)], (-1, 2))
    strokes = 72 * to_points.transform(strokes)
    written = [unit * text.get_window_extent().get_points() for text in axes.texts]
    size = max(SMALL * sheet.zoom**0.7, _SMALLEST)
    names = [shorten(label, 1.9, size) for label in labels]
    places, costs, are_plain = [], [], []
    for at, name in enumerate(names):
        own = _Places(dots[at], radii[at], np.array([36 * inches(name, size) + 1, 0.6 * size]))
        gaps, is_other = _gaps(own.centres, own.half, dots) - radii, np.arange(len(dots)) != at
        is_named = np.arange(len(dots)) < len(names)
        nearest = gaps[:, is_other].min(axis=1, initial=np.inf)
        passed = np.linalg.norm(own.leaders[:, :, None] - dots[is_other & is_named], axis=3)
        is_plain = (own.reach == _GAPS[0]) & (nearest > gaps[:, at] + _CLEARLY_NEARER)
        cost = own.reach + (gaps < 0.5) @ np.where(is_named, _ON_A_NAMED_DOT, _ON_A_DOT)
        cost += _ASTRAY * (gaps[:, is_other & is_named] < gaps[:, [at]] + 1).any(axis=1)
        cost += _THROUGH_A_DOT * (passed < radii[is_other & is_named] + 1).any(axis=1).sum(axis=1)
        cost += 6 * (_gaps(own.centres, own.half, strokes) < 2).sum(axis=1)
        # A line so short could not be seen.
        cost += _NEVER * ((own.reach == _GAPS[0]) & ~is_plain)
        cost += _NEVER * ((own.centres - own.half < low) | (own.centres + own.half > high)).any(axis=1)
        for start, end in written:
            cost += _NEVER * ((own.centres + own.half > start) & (own.centres - own.half < end)).all(axis=1)
        places.append(own)
        costs.append(cost)
        are_plain.append(is_plain)
    box = {"facecolor": theme.paper, "alpha": 0.85, "linewidth": 0, "pad": 0.6}
    for one, at in sorted(_settled(places, costs).items()):
        own = places[one]
        axes.annotate(
            names[one],
            (x[one], y[one]),
            tuple(own.centres[at] - dots[one]),
            textcoords="offset points",
            size=size,
            ha="center",
            va="center",
            zorder=8,
            bbox=box,
            annotation_clip=False,
            label="name",
        )
        if not are_plain[one][at]:
            ends = to_points.inverted().transform(own.leaders[at, [0, -1]] / 72)
            axes.add_artist(
                Line2D(*ends.T, color=theme.ink, lw=0.6, zorder=7.5, clip_on=False, label="leader")
            )
