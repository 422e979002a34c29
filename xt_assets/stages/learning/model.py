"""A model of a chance: a logistic regression, boosted trees, or trees that correct a regression."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import cache, lru_cache
from typing import Any

import numpy as np
import polars as pl
from threadpoolctl import threadpool_limits

from xt_assets.stages.learning.samples import lots

# One thread: steps already run side by side, and the result must not depend on the number of cores.
_BOOSTING = {"objective": "binary:logistic", "tree_method": "hist", "nthread": 1, "seed": 0, "verbosity": 0}
# The places at which trees may cut an input are found from about this many rows.
_ROWS_FOR_CUTS = 8_000


def on_one_thread() -> Any:
    """XGBoost. Left to itself it copies its inputs on every core, and those threads then spin."""
    import xgboost

    xgboost.set_config(nthread=1)  # It holds for the thread that calls it.
    return xgboost


@cache
def multiply_on_one_thread() -> None:
    """From now on. NumPy's other threads would mostly spin, and its sums could vary with their number."""
    threadpool_limits(1, "blas")


def sigmoid(log_odds: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(np.minimum(-log_odds, 700)))


def _matrix(features: pl.DataFrame) -> np.ndarray:
    return features.cast(pl.Float32).to_numpy(order="c")


@lru_cache(maxsize=16)
def _booster(trees: str) -> Any:
    """Every league-season is valued by the same trees, which take longer to load than a few matches to value."""
    return on_one_thread().Booster({"nthread": 1}, model_file=bytearray(trees, "utf-8"))


@dataclass(frozen=True)
class Model:
    intercept: float
    weights: dict[str, float] = field(default_factory=dict)
    tree_inputs: list[str] = field(default_factory=list)
    trees: str | None = None  # XGBoost's JSON.
    # In a small home, the shipped model that has this share in the log odds.
    reference: "Model | None" = None
    share: float = 0.0

    @classmethod
    def of(cls, fields: Mapping[str, Any]) -> "Model":
        reference = fields.get("reference")
        return cls(**{**fields, "reference": reference and cls.of(reference)})

    def plus(self, other: "Model") -> "Model":
        """Add a regression's log odds to this model's own."""
        names = self.weights | other.weights
        weights = {name: self.weights.get(name, 0) + other.weights.get(name, 0) for name in names}
        return replace(self, intercept=self.intercept + other.intercept, weights=weights)

    def log_odds(self, features: pl.DataFrame) -> np.ndarray:
        own = self._own_log_odds(features)
        if self.reference is None:
            return own
        return own + self.share * (self.reference.log_odds(features) - own)

    def _own_log_odds(self, features: pl.DataFrame) -> np.ndarray:
        total = np.full(features.height, self.intercept)
        for name, weight in self.weights.items():
            total += np.float64(weight) * features[name].to_numpy()
        if self.trees is None or features.is_empty():
            return total
        on_one_thread()
        inputs = _matrix(features[self.tree_inputs])
        return total + _booster(self.trees).inplace_predict(inputs, predict_type="margin")

    def predict(self, features: pl.DataFrame) -> np.ndarray:
        return sigmoid(self.log_odds(features))


def base_rate(outcomes: np.ndarray) -> Model:
    return Model(float(np.log((outcomes.sum() + 0.5) / (len(outcomes) - outcomes.sum() + 0.5))))


def information(columns: np.ndarray, chances: np.ndarray) -> np.ndarray:
    """The curvature of a logistic regression's loss. `columns` has a row for each term."""
    scaled = columns * np.sqrt(chances * (1 - chances))
    return scaled @ scaled.T


def fit_logistic(
    features: pl.DataFrame, outcomes: np.ndarray, ridge: float = 1.0, offset: np.ndarray | float = 0.0
) -> Model:
    """Fit what is to be added to the log odds in `offset`.

    The ridge keeps a rare flag's weight finite; features are of unit size.
    """
    from scipy.optimize import minimize

    multiply_on_one_thread()
    columns = np.ones((1 + features.width, features.height))
    columns[1:] = [each.to_numpy() for each in features]
    centres = columns[1:].mean(axis=1)
    columns[1:] -= centres[:, None]
    penalty = np.array([1e-6] + [ridge] * features.width)

    def loss_and_slope(weights: np.ndarray) -> tuple[float, np.ndarray]:
        log_odds = offset + weights @ columns
        loss = (np.logaddexp(0, log_odds) - outcomes * log_odds).sum() + (penalty * weights**2).sum() / 2
        return loss, columns @ (sigmoid(log_odds) - outcomes) + penalty * weights

    def curvature(weights: np.ndarray) -> np.ndarray:
        return information(columns, sigmoid(offset + weights @ columns)) + np.diag(penalty)

    start = np.array([base_rate(outcomes).intercept] + [0.0] * features.width)
    options = {"gtol": 1e-2, "initial_trust_radius": 4}
    weights = minimize(loss_and_slope, start, jac=True, hess=curvature, method="dogleg", options=options).x
    intercept = weights[0] - (weights[1:] * centres).sum()
    return Model(float(intercept), dict(zip(features.columns, weights[1:].tolist(), strict=True)))


def _rows_for_cuts(matrix: np.ndarray) -> np.ndarray:
    """A sample, with each input's least and greatest value, so that a rare flag can still be cut."""
    is_drawn = lots(pl.Series(np.arange(len(matrix)))) < _ROWS_FOR_CUTS / len(matrix)
    return np.vstack([matrix[is_drawn], np.fmin.reduce(matrix), np.fmax.reduce(matrix)])


def boost(
    start: Model,
    features: pl.DataFrame,
    outcomes: np.ndarray,
    inputs: list[str],
    rounds: int,
    **parameters: Any,
) -> Model:
    """Trees over `inputs`, added to a model that has none. An outcome may be a share."""
    xgboost, matrix = on_one_thread(), _matrix(features[inputs])
    binning = {"nthread": 1, "max_bin": parameters.get("max_bin")}
    cuts = None
    if len(matrix) > 2 * _ROWS_FOR_CUTS:
        cuts = xgboost.QuantileDMatrix(_rows_for_cuts(matrix), **binning)
    rows = xgboost.QuantileDMatrix(
        matrix, outcomes, base_margin=start.log_odds(features), ref=cuts, **binning
    )
    # A base score of a half adds nothing to the log odds.
    booster = xgboost.train(_BOOSTING | {"base_score": 0.5} | parameters, rows, rounds)
    return replace(start, tree_inputs=inputs, trees=booster.save_raw("json").decode())


def store(parts: Mapping[str, Model]) -> pl.DataFrame:
    return pl.DataFrame({"part": list(parts), "json": [json.dumps(asdict(part)) for part in parts.values()]})


def load(stored: pl.DataFrame) -> dict[str, Model]:
    return {part: Model.of(json.loads(text)) for part, text in stored.select("part", "json").rows()}
