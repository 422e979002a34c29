"""What the passer could see. Of the pass itself only the start and the rounded direction are used."""

import numpy as np
import polars as pl

from xt_assets.stages.passing.features import DIRECTION_STEP
from xt_assets.stages.pressure.frames import Places, place, players

# A player this many radians to either side of the pass is in its way, and one within twice that could be its target.
_CONE = 0.3
_CLOSE, _NEAR = 8.0, 10.0


def _least(values: np.ndarray, where: np.ndarray | bool = True) -> np.ndarray:
    return np.asarray(np.fmin.reduce(np.where(where, values, np.nan), axis=1))


def _seen_from(start: Places, direction: np.ndarray, others: Places) -> tuple[np.ndarray, np.ndarray]:
    """Give each player's distance, and their angle to either side of the pass."""
    along, across = others.x - start.x, others.y - start.y
    turn = np.arctan2(across, along) - direction
    return np.hypot(along, across), np.abs((turn + np.pi) % (2 * np.pi) - np.pi)


def surroundings(passes: pl.DataFrame) -> pl.DataFrame:
    """Give the rows of `pass_surroundings`. A pass with no direction gets none, as that tells that it failed."""
    passes = passes.filter((pl.col("end_x") != pl.col("start_x")) | (pl.col("end_y") != pl.col("start_y")))
    start, end = place(passes, "start"), place(passes, "end")
    direction = np.round(np.arctan2(end.y - start.y, end.x - start.x) / DIRECTION_STEP) * DIRECTION_STEP
    mates, outfield = players(passes, "teammates"), players(passes, "opponents")
    opponents = Places(*map(np.hstack, zip(outfield, place(passes, "keeper"), strict=True)))
    distance, angle = _seen_from(start, direction, opponents)
    mate_distance, mate_angle = _seen_from(start, direction, mates)

    # Of two team-mates in much the same direction, the nearer is the likelier target.
    cost = np.where(mate_angle < 2 * _CONE, mate_angle + mate_distance / 100, np.inf)
    is_target = np.isfinite(cost) & (cost == cost.min(axis=1, keepdims=True))
    target = Places(*(_least(each, is_target)[:, None] for each in mates))
    reach = _least(mate_distance, is_target)
    is_short = (distance < reach[:, None]) & (angle < np.pi / 2)
    found = {
        "nearest_opponent": _least(distance),
        "opponents_near": (distance < _NEAR).sum(axis=1),
        "opponents_ahead": (opponents.x > start.x).sum(axis=1),
        "teammates_ahead": (mates.x > start.x).sum(axis=1),
        "to_last_line": -_least(start.x - outfield.x),
        "opponent_in_way": _least(distance, angle < _CONE),
        "blocker_angle": _least(angle, distance < _CLOSE),
        "target_distance": reach,
        "target_offset": _least(mate_distance * np.sin(mate_angle), is_target),
        "target_space": _least(np.hypot(opponents.x - target.x, opponents.y - target.y)),
        "lane_angle": _least(angle, is_short),
        "lane_width": _least(distance * np.sin(angle), is_short),
    }
    measures = pl.DataFrame(found).cast(pl.Float64).fill_nan(None).select(pl.all().round(3))
    return passes.select("match_id", "action_no").hstack(measures)
