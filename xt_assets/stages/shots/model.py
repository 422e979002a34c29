"""Fitting the xG model and applying it."""

from collections.abc import Iterator, Mapping

import numpy as np
import polars as pl

from xt_assets.stages.learning.model import Model, base_rate, boost, fit_logistic
from xt_assets.stages.learning.samples import folds
from xt_assets.stages.learning.scores import log_losses
from xt_assets.stages.shots.features import INPUTS, LOCATION, TERMS

MOST_SHOTS = 150_000
# About twelve matches' worth. With fewer, the weights are mostly noise.
FEWEST_SHOTS, FEWEST_GOALS = 300, 20
# Penalties are too few to speak for themselves in a small home, so fifty at the usual rate are added.
USUAL_PENALTIES, USUAL_PENALTY_GOALS = 50, 38

IS_PENALTY = pl.col("restart").eq_missing("penalty")
# A corner is listed as a shot only when it goes in, so it would teach the model that they all do.
IS_MODELLED = ~IS_PENALTY & pl.col("restart").ne_missing("corner")

# From the simplest. `boosted` is `logistic` with trees that correct it.
CANDIDATES = ("location", "logistic", "boosted")


def _goals(shots: pl.DataFrame) -> np.ndarray:
    return shots["goal"].cast(pl.Float64).to_numpy()


def _candidates(shots: pl.DataFrame) -> Iterator[Model]:
    """In the order of `CANDIDATES`."""
    goals = _goals(shots)
    yield fit_logistic(shots[[*LOCATION, "header"]], goals)
    yield (logistic := fit_logistic(shots[TERMS], goals, ridge=5))
    settings = {"max_depth": 4, "eta": 0.08, "min_child_weight": 15, "lambda": 50, "max_bin": 64}
    yield boost(logistic, shots, goals, INPUTS, 40, **settings)


def is_enough(shots: pl.DataFrame) -> bool:
    return shots.height >= FEWEST_SHOTS and shots.filter(IS_MODELLED)["goal"].sum() >= FEWEST_GOALS


def choose(shots: pl.DataFrame) -> str:
    """The candidate with the least log loss on matches that it was not fitted on."""
    shots = shots.filter(IS_MODELLED)
    fold = folds(shots["match_id"], 3, draw=2)
    losses = dict.fromkeys(CANDIDATES, 0.0)
    for each in np.unique(fold):
        seen, unseen = shots.filter(fold != each), shots.filter(fold == each)
        for name, model in zip(CANDIDATES, _candidates(seen), strict=True) if seen.height else ():
            losses[name] += log_losses(model.predict(unseen), _goals(unseen)).sum()
    return min(losses, key=losses.__getitem__)


def fit_candidates(shots: pl.DataFrame) -> Iterator[tuple[str, dict[str, Model]]]:
    """Each candidate's name and parts in turn, from rows of `shot_features`."""
    usual = np.arange(USUAL_PENALTIES) < USUAL_PENALTY_GOALS
    penalties = base_rate(np.concatenate([_goals(shots.filter(IS_PENALTY)), usual]))
    for name, model in zip(CANDIDATES, _candidates(shots.filter(IS_MODELLED)), strict=True):
        yield name, {"shots": model, "penalties": penalties}


def fit_xg(shots: pl.DataFrame, candidate: str | None = None) -> dict[str, Model]:
    """The parts of the candidate named, or else of the best."""
    chosen = candidate or choose(shots)
    return next(parts for name, parts in fit_candidates(shots) if name == chosen)


def predict_xg(model: Mapping[str, Model], shots: pl.DataFrame) -> np.ndarray:
    is_penalty = shots.select(IS_PENALTY).to_series().to_numpy()
    return np.where(is_penalty, model["penalties"].predict(shots), model["shots"].predict(shots))


def value_shots(model: Mapping[str, Model], shots: pl.DataFrame) -> pl.DataFrame:
    """The table `shot_values`. Without a model, it has only the shots that the provider valued."""
    modelled = pl.Series(predict_xg(model, shots)) if model else None
    return shots.select("match_id", "action_no", xg=pl.coalesce("recorded_xg", modelled)).drop_nulls()
