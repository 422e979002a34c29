"""Learning the weights from the goals in the matches that follow each performance."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
import polars as pl

from xt_assets.stages.contexg.features import as_matches, in_pairs
from xt_assets.stages.contexg.outcomes import chances, outcomes
from xt_assets.stages.contexg.signal import base_for, contexg, performances, unscaled
from xt_assets.stages.contexg.walk import WalkOrder, schedule, walk
from xt_assets.stages.contexg.weights import DERIVED, SIGNAL, WALK, Candidates, ContexgModel, Weight, priors
from xt_assets.stages.learning.model import multiply_on_one_thread

# Below either of these, the prior weights are used.
FEWEST_SEASONS = 2
FEWEST_MATCHES = 1000
# Below this, even mean goals is too noisy to set the scale.
FEWEST_TO_SCALE = 100

MOST_ITERATIONS = 30
FLAT_ENOUGH = 0.2  # A slope, in log likelihood for each spread of a weight.
NUDGE = 1e-5


def maximise(
    plan: WalkOrder,
    goals: np.ndarray,
    signal: Callable[[Candidates], np.ndarray],
    free: Mapping[str, Weight],
    prior: Mapping[str, float],
) -> dict[str, float]:
    """The weights that make the goals likeliest, with a Gaussian penalty for leaving the prior.

    Weights are moved in units of their spread. One walk, with each nudged in a candidate of its own, gives every slope.
    """
    from scipy.optimize import minimize

    multiply_on_one_thread()
    logged = np.array([weight.is_positive for weight in free.values()])
    spreads = np.array([weight.spread for weight in free.values()])
    centre = np.array(
        [np.log(prior[name]) if weight.is_positive else prior[name] for name, weight in free.items()]
    )
    scored = goals.ravel()

    def candidates(moves: np.ndarray) -> Candidates:
        points = centre + spreads * moves
        fixed = {name: np.full(len(points), value) for name, value in prior.items()}
        return fixed | dict(zip(free, np.where(logged, np.exp(points), points).T, strict=True))

    @lru_cache(maxsize=2)
    def judge(*move: float) -> tuple[float, np.ndarray, np.ndarray]:
        """The loss, its slopes, and its expected curvature."""
        moved = np.array(move)
        weights = candidates(moved + NUDGE * np.eye(len(move) + 1, len(move), k=-1))
        values = signal(weights)
        values += scored.mean() - values.mean(axis=(0, 1))
        nudged = walk(plan, values, weights).log_rate.reshape(len(scored), -1)
        rate, slopes = np.exp(nudged[:, 0]), (nudged[:, 1:] - nudged[:, :1]) / NUDGE
        loss = rate.sum() - scored @ nudged[:, 0] + moved @ moved / 2
        curvature = slopes.T @ (slopes * rate[:, None]) + np.eye(len(move))
        return np.nan_to_num(loss, nan=np.inf), slopes.T @ (rate - scored) + moved, curvature

    # A step can overshoot to where the walk runs away. It is then taken back.
    with np.errstate(all="ignore"):
        best = minimize(
            lambda move: judge(*move)[:2],
            np.zeros(len(free)),
            jac=True,
            hess=lambda move: judge(*move)[2],
            method="dogleg",
            options={"gtol": FLAT_ENOUGH, "maxiter": MOST_ITERATIONS, "initial_trust_radius": 3},
        )
    return {name: float(value[0]) for name, value in candidates(best.x[None]).items()}


def draw_factor(rates: np.ndarray, goals: np.ndarray, prior: float) -> float:
    """One penalised Newton step on the log odds of a draw, which is enough for so small a correction."""
    expected = chances(rates, prior)[:, 1]
    missed = (outcomes(goals)[:, 1] - expected).sum()
    return float(prior * np.exp(missed / (expected @ (1 - expected) + DERIVED["draws"].spread ** -2)))


def forecast_rates(
    features: pl.DataFrame, model: ContexgModel, tournaments: Collection[str] = ()
) -> np.ndarray:
    """The goals expected of each side before each match. `features` is `in_pairs`."""
    signal = contexg(performances(features, model.transform), model)
    plan = schedule(as_matches(features), tournaments)
    return np.exp(walk(plan, signal[..., None], model.candidates).log_rate[..., 0])


def fit(
    features: pl.DataFrame,
    prior: ContexgModel,
    tournaments: Collection[str] = (),
    free: Mapping[str, Weight] = SIGNAL | WALK,
) -> ContexgModel:
    """One set of weights for all the leagues in `features`, under the prior's shot transform."""
    features = in_pairs(features)
    played, plan = performances(features, prior.transform), schedule(as_matches(features), tournaments)
    goals = played.amounts["goals"]
    constant = {name for name, amounts in played.amounts.items() if np.ptp(amounts) == 0}
    free = {name: weight for name, weight in free.items() if name not in constant}
    weights = maximise(plan, goals, lambda weights: unscaled(played, weights), free, prior.weights)
    model = ContexgModel(prior.transform, weights, frozenset(free | DERIVED))
    weights["base"] = base_for(played, model)
    weights["draws"] = draw_factor(forecast_rates(features, model, tournaments), goals, weights["draws"])
    return model


def validation_losses(
    features: pl.DataFrame, starts: Sequence[ContexgModel], tournaments: Collection[str] = ()
) -> list[float]:
    """Each start's Poisson loss on the last 40% of the matches, when fitted on those before."""
    features = in_pairs(features)
    is_later = features["kickoff"] > features["kickoff"].sort()[int(0.6 * len(features))]
    if not is_later.any():
        return [0.0] * len(starts)
    goals, losses = features["goals"].to_numpy(), []
    for start in starts:
        model = fit(features.filter(~is_later), start, tournaments)
        rates = forecast_rates(features, model, tournaments).ravel()
        losses.append(float((rates - goals * np.log(rates))[is_later.to_numpy()].mean()))
    return losses


def choose_and_fit(
    features: pl.DataFrame, starts: Sequence[ContexgModel], tournaments: Collection[str] = ()
) -> ContexgModel:
    """Choose the shot transform on validation, then fit it to all the matches."""
    best = starts[int(np.argmin(validation_losses(features, starts, tournaments)))]
    return fit(features, best, tournaments)


def is_enough(features: pl.DataFrame) -> bool:
    return features["season"].n_unique() >= FEWEST_SEASONS and len(features) >= 2 * FEWEST_MATCHES


def learn(features: pl.DataFrame, tournaments: Collection[str] = ()) -> ContexgModel:
    """The model for one source's training seasons: fitted if they are enough, and otherwise the prior."""
    if is_enough(features):
        return choose_and_fit(features, priors(), tournaments)
    prior = priors()[0]
    if len(features) < 2 * FEWEST_TO_SCALE:
        return prior
    base = base_for(performances(in_pairs(features), prior.transform), prior)
    return replace(prior, weights={**prior.weights, "base": base}, fitted=frozenset({"base"}))
