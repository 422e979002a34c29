"""The charts of a player: the best moves, the heat map and the pizza."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import polars as pl

from xt_resources.ratings import BY_METRIC
from xt_resources.tables.matches import PITCH_LENGTH

BEST_MOVES = 40
MOVE_NAMES = {"pass": "Passes", "carry": "Carries", "take_on": "Take-ons"}
# A slice's name may end in one of these marks.
SLICE_MARKS = {
    "*": "Lower is better, so its percentile is reversed.",
    "†": "Adjusted for the team's share of the ball.",
}
_ADJUSTED = "Possession-adjusted "


def move_arrows(moves: pl.DataFrame, limit: int = BEST_MOVES, by: str | None = None) -> pl.DataFrame:
    """Choose the moves of most `worth`, for each value of `by`. The best goes on top, and has a `weight` of 1."""
    within = by or pl.lit(0)
    best = moves.filter(pl.col("worth").rank("ordinal", descending=True).over(within) <= limit)
    weighed = best.with_columns(weight=pl.col("worth") / pl.col("worth").max().over(within))
    return weighed.sort("worth", maintain_order=True)


class Heat(NamedTuple):
    shades: np.ndarray  # From 0 to 100, with a row for each step along the pitch.
    metres: float  # How far it is smoothed.


def heat_of(touches: np.ndarray) -> Heat:
    """Smooth a grid of touches. A few need more smoothing than a season's before they show a habit."""
    from scipy.ndimage import gaussian_filter

    metres = float(np.clip(10 / touches.sum() ** (1 / 8), 3, 6))
    smooth = gaussian_filter(touches.astype(float), metres * len(touches) / PITCH_LENGTH)
    return Heat(np.rint(100 * smooth / smooth.max()).astype(int), metres)


def slice_name(metric: str) -> str:
    """Name a rating briefly enough for a slice of a pizza."""
    rating = BY_METRIC[metric]
    name = rating.label.removeprefix(_ADJUSTED)
    if name != rating.label:
        name = f"{name.capitalize() if name.islower() else name}†"
    return f"{name}*" if rating.is_lower_better else name


def cost_note(metrics: Iterable[str]) -> str:
    """Explain the star beside a rating for which lower is better, if there is one among these."""
    return f"* {SLICE_MARKS['*']}" if any(BY_METRIC[metric].is_lower_better for metric in metrics) else ""
