"""Scoring the xG model on matches that it has not seen."""

import numpy as np
import polars as pl

from xt_assets.stages.learning.samples import folds
from xt_assets.stages.learning.scores import HeldOut
from xt_assets.stages.shots.model import CANDIDATES, choose, fit_candidates, is_enough, predict_xg

FOLDS = 5


def evaluate_xg(shots: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame] | None:
    """Scores and calibration over all shots, each fifth of the matches predicted from the rest.

    The variant `fitted` is the model as built: it picks its candidate without seeing that fifth either.
    """
    if not is_enough(shots):
        return None
    fold = folds(shots["match_id"], FOLDS)
    chances = {variant: np.zeros(shots.height) for variant in ("fitted", *CANDIDATES)}
    for each in np.unique(fold):
        seen, unseen = shots.filter(fold != each), shots.filter(fold == each)
        if not is_enough(seen):
            return None
        for name, model in fit_candidates(seen):
            chances[name][fold == each] = predict_xg(model, unseen)
        chances["fitted"][fold == each] = chances[choose(seen)][fold == each]
    if shots["recorded_xg"].is_not_null().all():
        chances["provider"] = shots["recorded_xg"].to_numpy()
    held_out = HeldOut(shots["match_id"], shots["goal"].to_numpy())
    return (
        pl.concat(held_out.scores("xg", name, held_out.figures(each)) for name, each in chances.items()),
        held_out.calibration("xg", "fitted", chances["fitted"]),
    )
