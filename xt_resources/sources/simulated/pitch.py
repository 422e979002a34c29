"""What tends to happen where, for an average player: tables over cells of 3 x 4 m.

Places are in metres, and the team on the ball attacks x = 105. The tables are lists, which are quicker than
arrays to read one value at a time.
"""

from math import atan2, exp, hypot

import numpy as np

from xt_resources.sources.simulated.squads import FORMATION, KEEPER
from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH

LENGTH, WIDTH = PITCH_LENGTH, PITCH_WIDTH
CELL_LENGTH, CELL_WIDTH, COLUMNS, ROWS = 3, 4, 35, 17
DRAWS = 512  # A cell's passes and players are each a list of this many equally likely ones.


def cell_at(x: float, y: float) -> int:
    return int(x / CELL_LENGTH) * ROWS + int(y / CELL_WIDTH)


def on_pitch(x: float, y: float) -> tuple[float, float]:
    """The nearest place inside the lines."""
    if 0.3 < x < 104.7 and 0.3 < y < 67.7:
        return x, y
    return min(max(x, 0.3), 104.7), min(max(y, 0.3), 67.7)


def in_box(x: float, y: float) -> bool:
    return x > 88.5 and abs(y - 34) < 20.16


def goal_chance(x: float, y: float, *, header: bool = False) -> float:
    """The true xG of a shot."""
    ahead, across = LENGTH - x, y - 34
    mouth = atan2(across + 3.66, ahead) - atan2(across - 3.66, ahead)
    return 1 / (1 + exp(1.53 - 1.3 * mouth + 0.095 * hypot(ahead, across) + 0.9 * header))


def _draws(weights: np.ndarray) -> np.ndarray:
    """For each row, column numbers that occur in proportion to their weights."""
    shares = weights.cumsum(axis=1) / weights.sum(axis=1, keepdims=True)
    return np.array([np.searchsorted(row, (np.arange(DRAWS) + 0.5) / DRAWS) for row in shares])


def _bell(value: np.ndarray, centre: float | np.ndarray, spread: float | np.ndarray) -> np.ndarray:
    return np.exp(-0.5 * ((value - centre) / spread) ** 2)


_x, _y = (np.indices((COLUMNS, ROWS)).reshape(2, -1) + 0.5) * [[CELL_LENGTH], [CELL_WIDTH]]
_wide = np.abs(_y - 34)
_to_goal = np.hypot(LENGTH - _x, 1.35 * _wide)
_upfield = _x / LENGTH
_shoot = 0.85 / (1 + np.exp((_to_goal - 15) / 4.8)) * (_to_goal < 38)

CORNERS: list[list[float]] = np.column_stack([_x - CELL_LENGTH / 2, _y - CELL_WIDTH / 2]).tolist()
DANGER: list[float] = (-_to_goal).tolist()

# The chance of each thing that can happen to the player on the ball. Otherwise they pass.
CARRY: list[float] = (0.4 * (1 - _shoot) ** 2).tolist()
SHOOT: list[float] = _shoot.tolist()
TAKE_ON: list[float] = ((0.016 + 0.085 * _upfield**2) * (1 - _shoot)).tolist()
FOULED: list[float] = np.where((_x > 88.5) & (_wide < 20), 0.002, 0.023).tolist()
PRESSED: list[float] = ((0.012 + 0.08 * _upfield**2) * (1 - _shoot)).tolist()  # And robbed half the time.
MISCONTROL: list[float] = (0.01 + 0.05 * _upfield**2).tolist()


def _passes() -> tuple[list[list[int]], list[list[float]]]:
    """Where each cell's passes are aimed, and the log odds that each of them is completed."""
    x, wide = _x[:, None], _wide[:, None]
    forward = _x - x
    length = np.hypot(forward, _y - _y[:, None])
    short = _bell(np.log(length + 0.1), np.log(13), 0.48) / (length + 1) ** 2 * (length > 4.5)
    short *= np.exp((0.06 - 0.06 * x / LENGTH) * forward) * (1 - 0.75 * _bell(_to_goal, 0, 17))
    short *= 1 + 0.7 * (_wide / 34) ** 2
    long = _bell(length, 42, 11) * _bell(forward, 38, 20) * (_x < 97)
    cross = _bell(_x, 96, 4.5) * _bell(_wide, 0, 7)
    longs = 0.08 * (x < 70) + 0.3 * _bell(x, 0, 14)
    crosses = 0.5 * (wide > 15) / (1 + np.exp((88 - x) / 4.5))
    weights = sum(
        share * kind / (kind.sum(axis=-1, keepdims=True) + 1e-12)
        for share, kind in ((1 - longs - crosses, short), (longs, long), (crosses, cross))
    )
    odds = 2.65 - 0.035 * np.maximum(length - 18, 0) - 0.04 * np.maximum(forward, -5) - 0.5 * _upfield
    odds -= 3.6 * _bell(_to_goal, 0, 16)
    targets = _draws(np.asarray(weights))
    return targets.tolist(), np.take_along_axis(odds, targets, axis=1).tolist()


def _players() -> tuple[list[list[int]], list[list[int]]]:
    """The slots of the players likely to be on the ball in each cell, and of the opponents who defend it."""
    weights = np.column_stack([_bell(_x, role.x, 21) * _bell(_y, role.y, 12) for role in FORMATION])
    weights[:, KEEPER] = 3 * _bell(_x, 3, 7) * _bell(_y, 34, 11)
    outfield = np.arange(len(FORMATION)) != KEEPER
    weights += 0.004 * outfield
    return _draws(weights).tolist(), _draws(weights[::-1] * outfield).tolist()


PASS_TARGETS, PASS_ODDS = _passes()
SLOTS, MARKERS = _players()
