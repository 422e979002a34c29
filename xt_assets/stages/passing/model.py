"""Fitting the expected-passing model and applying it."""

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import polars as pl

from xt_assets.stages.learning.model import Model, base_rate, boost, sigmoid
from xt_assets.stages.learning.samples import bounded_sample, folds
from xt_assets.stages.passing.features import known_inputs, with_geometry, without_telling_gaps
from xt_assets.stages.passing.frames import HAS_FRAME, corrected, fit_correction

# For one set of trees. More add next to nothing to the AUC.
MOST_PASSES = 500_000
MOST_FRAMED = 200_000
# About five matches' worth.
FEWEST_PASSES = 4_000


def fit_trees(passes: pl.DataFrame) -> Model:
    """From rows of `describe_passes`. Predict from rows of `with_geometry`."""
    completed = passes["completed"].cast(pl.Float64).to_numpy()
    features = with_geometry(without_telling_gaps(passes))
    settings = {"max_depth": 8, "eta": 0.2, "min_child_weight": 10, "lambda": 20, "max_bin": 64}
    return boost(base_rate(completed), features, completed, known_inputs(passes), 40, **settings)


def fit_xpass(passes: pl.DataFrame) -> dict[str, Model]:
    """For each fold of matches, trees fitted on the others. Empty if there are too few passes."""
    if passes.is_empty():
        return {}
    # Two folds are quicker, but only with plenty of passes does each set of trees still get its fill.
    count = 2 if passes.height >= 2 * MOST_PASSES else 3
    passes = bounded_sample([passes], MOST_PASSES * count // (count - 1))
    fold = folds(passes["match_id"], count)
    if min((fold != each).sum() for each in range(count)) < FEWEST_PASSES:
        return {}
    with ThreadPoolExecutor(2) as pool:
        fitted = pool.map(lambda each: fit_trees(passes.filter(fold != each)), range(count))
        return {f"fold {each}": trees for each, trees in enumerate(fitted)}


def fit_frames(trees: Model, passes: pl.DataFrame) -> Model | None:
    """Fit what frames add to these trees, unless too few of the passes have one."""
    if "opponents_near" not in passes.columns or len(framed := passes.filter(HAS_FRAME)) < FEWEST_PASSES:
        return None
    framed = with_geometry(bounded_sample([framed], MOST_FRAMED))
    return fit_correction(framed, trees.log_odds(framed))


def with_corrections(model: Mapping[str, Model], passes: pl.DataFrame) -> dict[str, Model]:
    """Add to each fold's trees a correction for frames, which is fitted on the same matches."""
    if "opponents_near" not in passes.columns:
        return dict(model)
    fold = folds(passes["match_id"], len(model))
    fitted = (fit_frames(model[f"fold {each}"], passes.filter(fold != each)) for each in range(len(model)))
    return {**model, **{f"frames {each}": part for each, part in enumerate(fitted) if part}}


def value_passes(model: Mapping[str, Model], passes: pl.DataFrame) -> pl.DataFrame:
    """The table `pass_values`. Every match has a fold, whether it was trained on or not."""
    if passes["at_home"].has_nulls():  # A pass is then as likely to have been at home as away.
        at_home, away = (
            value_passes(model, passes.with_columns(pl.col("at_home").fill_null(each)))
            for each in (True, False)
        )
        return at_home.with_columns(xpass=(at_home["xpass"] + away["xpass"]) / 2)
    count = sum(part.startswith("fold") for part in model)
    fold, features = folds(passes["match_id"], count), with_geometry(passes)
    chances = np.zeros(passes.height)
    for each in np.unique(fold):
        own = features.filter(fold == each)
        log_odds = model[f"fold {each}"].log_odds(own)
        chances[fold == each] = sigmoid(corrected(model.get(f"frames {each}"), own, log_odds))
    return passes.select("match_id", "action_no").with_columns(xpass=pl.Series(chances))
