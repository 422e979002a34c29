"""Scoring post-shot xG on matches that neither it nor the xG behind it has seen."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from xt_assets.stages.keeping.model import describe_shots, fit_psxg, predict_psxg
from xt_assets.stages.learning.samples import folds
from xt_assets.stages.learning.scores import HeldOut
from xt_assets.stages.shots import model as xg

FOLDS = 5


def evaluate_psxg(
    seasons: Sequence[pl.DataFrame], xg_features: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame] | None:
    """Scores and calibration over the shots on target, each fifth of the matches predicted from the rest.

    `seasons` has each league-season's actions, or only its shots, and `xg_features` the shots to use.
    """
    fold, predicted = folds(xg_features["match_id"], FOLDS), []
    for each in np.unique(fold):
        if not xg.is_enough(seen := xg_features.filter(fold != each)):
            return None
        values = xg.value_shots(xg.fit_xg(seen, "logistic"), xg_features)
        shots = pl.concat(describe_shots(actions, values) for actions in seasons)
        shots = shots.filter("is_on_target").drop_nulls("xg")
        is_unseen = folds(shots["match_id"], FOLDS) == each
        if not (model := fit_psxg(shots.filter(~is_unseen))):
            return None
        unseen = shots.filter(is_unseen)
        chances = {"fitted": predict_psxg(model, unseen), "unplaced": model["unplaced"].predict(unseen)}
        predicted.append(unseen.select("match_id", "goal", **{k: pl.Series(v) for k, v in chances.items()}))
    if not predicted:
        return None
    shots = pl.concat(predicted)
    held_out = HeldOut(shots["match_id"], shots["goal"].to_numpy())
    return (
        pl.concat(
            held_out.scores("psxg", variant, held_out.figures(shots[variant].to_numpy()))
            for variant in ("fitted", "unplaced")
        ),
        held_out.calibration("psxg", "fitted", shots["fitted"].to_numpy()),
    )
