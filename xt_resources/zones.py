"""Dividing the pitch into rectangles."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from xt_resources.errors import nearest
from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH
from xt_resources.text import slug

MAX_ZONES = 1_200

Rectangle = tuple[float, float, float, float]  # x0, x1, y0, y1

# A point that rounding leaves a hair short of a line is on it.
_HAIR = 1e-7


def _strip(lines: np.ndarray, points: np.ndarray) -> np.ndarray:
    """Which strip between the lines each point is in. NaN is in one more, beyond the last line."""
    ends = np.append(lines[1:-1], [lines[-1] + 1, np.inf])
    points = np.fmin(np.clip(points, 0, lines[-1]) + _HAIR, lines[-1] + 2)
    # Looking up the quarter metre, and then stepping over any lines within it, is quicker than searching.
    by_quarter = ends.searchsorted(np.arange(0, lines[-1] + 3, 0.25))
    strip = by_quarter.take((points * 4).astype(np.intp))
    for _ in range(np.diff(by_quarter).max()):
        strip += ends.take(strip) < points
    return strip


@dataclass(frozen=True)
class Zones:
    """Rectangles that cover the pitch once. A point on a line belongs to the zone beyond it."""

    rectangles: tuple[Rectangle, ...]

    def __len__(self) -> int:
        return len(self.rectangles)

    @cached_property
    def bounds(self) -> np.ndarray:
        """Four rows: every zone's x0, x1, y0 and y1."""
        return np.array(self.rectangles, dtype=float).round(9).T

    @cached_property
    def lines(self) -> tuple[np.ndarray, np.ndarray]:
        """Every x, and every y, at which some zone begins or ends."""
        return (
            np.unique([0, PITCH_LENGTH, *self.bounds[:2].ravel()]),
            np.unique([0, PITCH_WIDTH, *self.bounds[2:].ravel()]),
        )

    def _patch(self, zone: int) -> tuple[slice, slice]:
        xs, ys = self.lines
        return slice(*xs.searchsorted(self.bounds[:2, zone])), slice(*ys.searchsorted(self.bounds[2:, zone]))

    @cached_property
    def _zone_between_lines(self) -> np.ndarray:
        """With a last row and column of -1."""
        zone_at = np.full([len(lines) for lines in self.lines], -1, dtype=np.int32)
        for zone in range(len(self)):
            zone_at[self._patch(zone)] = zone
        return zone_at

    def shares_in(self, other: "Zones") -> np.ndarray:
        """Give the share of each of these zones (a column) that lies in each of the other's (a row)."""
        (x0, x1, y0, y1), (left, right, low, high) = self.bounds, other.bounds[..., None]
        along, across = (
            np.minimum(x1, right) - np.maximum(x0, left),
            np.minimum(y1, high) - np.maximum(y0, low),
        )
        shares: np.ndarray = along.clip(0).round(6) * across.clip(0).round(6) / ((x1 - x0) * (y1 - y0))
        return shares

    def locate(self, x: np.ndarray, y: np.ndarray) -> np.ndarray:
        """The zone of each point, or -1 where a coordinate is NaN."""
        xs, ys = self.lines
        return self._zone_between_lines.take(_strip(xs, x) * len(ys) + _strip(ys, y))

    @cached_property
    def centres(self) -> tuple[np.ndarray, np.ndarray]:
        return self.bounds[:2].mean(axis=0), self.bounds[2:].mean(axis=0)

    @cached_property
    def mirror(self) -> np.ndarray | None:
        """Each zone's twin on the other flank, or None if the flanks differ."""
        x, y = self.centres
        twin = self.locate(x, PITCH_WIDTH - y)
        x0, x1, y0, y1 = self.bounds[:, twin]
        is_same = np.allclose(self.bounds, [x0, x1, PITCH_WIDTH - y1, PITCH_WIDTH - y0], atol=0.02)
        return twin if is_same else None

    def neighbours(self) -> np.ndarray:
        """A square table of which zones touch which."""
        x0, x1, y0, y1 = self.bounds
        reaches = (x0[:, None] <= x1) & (y0[:, None] <= y1)
        return reaches & (x1[:, None] >= x0) & (y1[:, None] >= y0) & ~np.eye(len(self), dtype=bool)

    @property
    def grid_shape(self) -> tuple[int, int] | None:
        """How many zones along and across the pitch, if they are all one size."""
        along, across = (len(lines) - 1 for lines in self.lines)
        is_even = all(np.ptp(np.diff(lines)) < 1e-6 for lines in self.lines)
        return (along, across) if is_even and along * across == len(self) else None

    def check(self, names: Sequence[str]) -> "Zones":
        """Raises ValueError, naming the zones, unless they cover the pitch exactly once."""
        xs, ys = self.lines
        zone_at = np.full((len(xs) - 1, len(ys) - 1), -1)
        for zone, (x0, x1, y0, y1) in enumerate(self.rectangles):
            if not (0 <= x0 < x1 <= PITCH_LENGTH and 0 <= y0 < y1 <= PITCH_WIDTH):
                raise ValueError(f"The zone {names[zone]!r} must be [x0, x1, y0, y1] on a 105 x 68 m pitch.")
            patch = zone_at[self._patch(zone)]
            if (patch >= 0).any():
                raise ValueError(f"The zones {names[patch.max()]!r} and {names[zone]!r} overlap.")
            patch[:] = zone
        if (zone_at < 0).any():
            i, j = np.argwhere(zone_at < 0)[0]
            around = zone_at[max(i - 1, 0) : i + 2, max(j - 1, 0) : j + 2]
            beside = " and ".join(repr(names[zone]) for zone in np.unique(around[around >= 0])[:2])
            raise ValueError(
                f"The zones leave a gap beside {beside}: x {xs[i]:g} to {xs[i + 1]:g}, y {ys[j]:g} to {ys[j + 1]:g}."
            )
        return self


def _refuse_too_many(count: int) -> None:
    if not 1 <= count <= MAX_ZONES:
        raise ValueError(f"A layout has from 1 to {MAX_ZONES} zones, not {count}.")


def _block(xs: Sequence[float], ys: Sequence[float]) -> tuple[Rectangle, ...]:
    return tuple((x0, x1, y0, y1) for y0, y1 in pairwise(ys) for x0, x1 in pairwise(xs))


def grid(along: int, across: int) -> Zones:
    """Numbered towards the goal attacked, row by row from the right touchline."""
    _refuse_too_many(along * across)
    xs, ys = np.linspace(0, PITCH_LENGTH, along + 1), np.linspace(0, PITCH_WIDTH, across + 1)
    return Zones(_block(xs.tolist(), ys.tolist()))


def _both_flanks(*ys: float) -> list[float]:
    return sorted({*ys, *(round(PITCH_WIDTH - y, 2) for y in ys)})


# The sides of the penalty area and of the six-yard box.
_LANES = _both_flanks(0, 13.84, 24.84)
_BESIDE_THE_BOX = [85.5, 88.5, 92, 95.5, 99.5, 105]

LAYOUTS = {
    "juego-de-posicion": Zones(_block([0, 16.5, 34.5, 52.5, 70.5, 88.5, 105], _LANES)),
    # Threat is nearly flat for two thirds of the pitch, and steep in front of goal.
    "fine": Zones(
        _block([0, 16.5, 28.5, 40.5, 52.5, 58.5, 64.5, 70.5], _LANES)
        + _block([70.5, 75, 79.5, 82.5, 85.5], _both_flanks(0, 7, 13.84, 19.34, 24.84, 30.34))
        + _block(_BESIDE_THE_BOX, [0, 7, 13.84, 16.5])
        + _block(
            [85.5, 88.5, 90.5, 92.5, 94.5, 96.25, 98, 99.5, 101, 102.5, 105],
            _both_flanks(16.5, 19.34, 22, 24.84, 27.84, 30.34, 32.75),
        )
        + _block(_BESIDE_THE_BOX, [51.5, 54.16, 61, 68])
    ),
}


def make_zones(layout: str | Mapping[str, Rectangle]) -> Zones:
    """From `16x12`, the name of a layout, or named rectangles. Raises ValueError with the reason."""
    if not isinstance(layout, str):
        _refuse_too_many(len(layout))
        return Zones(tuple(layout.values())).check(list(layout))
    if size := re.fullmatch(r"(\d{1,9})-?(?:x|by|)-?(?<=\D)(\d{1,9})", slug(layout)):
        return grid(int(size[1]), int(size[2]))
    if slug(layout) not in LAYOUTS:
        raise ValueError(f"Unknown zones {layout!r}. {nearest(layout, [*LAYOUTS, '16x12', '12x8'])}")
    return LAYOUTS[slug(layout)]
