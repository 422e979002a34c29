"""What a pass's frame adds to its log odds.

The trees of expected passing never learn whether a pass has a frame. One that has none keeps their chance, which is
right on average, and so is the corrected chance of one that has. So no one gains by being filmed.
"""

import numpy as np
import polars as pl

from xt_assets.stages.learning.model import Model, boost, fit_logistic
from xt_resources.tables.pressure import SURROUNDINGS

HAS_FRAME = pl.col("opponents_near").is_not_null()
# For a home with too few frames to fit on. `python -m benchmarks.pressure` fits it, and judges it on other matches.
USUAL = Model(
    0.622,
    {
        "pressed": 0.065,
        "closed_down": -0.692,
        "crowded": -0.302,
        "in_the_way": -0.088,
        "blocked": -0.373,
        "no_target": -0.363,
        "target_near": 1.122,
        "target_in_line": 0.75,
        "target_marked": -1.604,
        "lane_shut": 0.036,
        "lane_narrow": -0.666,
    },
)


def _fading(name: str, over: float) -> pl.Expr:
    """Give 1 for a distance or an angle of nothing, falling to 0 for a large one, or if no one is there."""
    return (-pl.col(name) / over).exp().fill_null(0)


_TERMS = {
    "pressed": pl.col("pressed"),  # Or the flag and the nearest opponent would both be charged for.
    "closed_down": _fading("nearest_opponent", 3),
    "crowded": pl.col("opponents_near") / 3,
    "in_the_way": _fading("opponent_in_way", 10),
    "blocked": _fading("blocker_angle", 0.3),
    "no_target": pl.col("target_distance").is_null().cast(pl.Float64),
    "target_near": _fading("target_distance", 20),
    "target_in_line": _fading("target_offset", 3),
    "target_marked": _fading("target_space", 4),
    "lane_shut": _fading("lane_angle", 0.2),
    "lane_narrow": _fading("lane_width", 2),
}


def fit_terms(framed: pl.DataFrame, log_odds: np.ndarray) -> Model:
    return fit_logistic(
        framed.select(**_TERMS), framed["completed"].cast(pl.Float64).to_numpy(), offset=log_odds
    )


def _features(framed: pl.DataFrame, log_odds: np.ndarray) -> pl.DataFrame:
    return framed.with_columns(**_TERMS, unframed=log_odds)


def fit_correction(framed: pl.DataFrame, log_odds: np.ndarray) -> Model:
    """Fit a regression, and trees that correct it. `log_odds` are the passes' own without their frames."""
    start = fit_terms(framed, log_odds).plus(Model(0.0, {"unframed": 1.0}))
    inputs = ["unframed", "start_x", "forward", "room", "long_ball", "header", "cross", "low", *SURROUNDINGS]
    settings = {"max_depth": 4, "eta": 0.15, "min_child_weight": 10, "lambda": 20, "max_bin": 64}
    completed = framed["completed"].cast(pl.Float64).to_numpy()
    return boost(start, _features(framed, log_odds), completed, inputs, 60, **settings)


def corrected(correction: Model | None, passes: pl.DataFrame, log_odds: np.ndarray) -> np.ndarray:
    """Give the passes' log odds with their frames, where they have any."""
    if "opponents_near" not in passes.columns:
        return log_odds
    has_frame, found = passes.select(HAS_FRAME).to_series().to_numpy(), log_odds.copy()
    correction = correction or USUAL.plus(Model(0.0, {"unframed": 1.0}))
    found[has_frame] = correction.log_odds(_features(passes.filter(has_frame), log_odds[has_frame]))
    return found
