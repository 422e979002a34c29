"""A model of a chance: a logistic regression, boosted trees, or trees that correct a regression."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any

import numpy as np
import polars as pl

# One thread: steps already run side by side, and the result must not depend on the number of cores.
_BOOSTING = {"objective": "binary:logistic", "tree_method": "hist", "nthread": 1, "seed": 0, "verbosity": 0}


def on_one_thread() -> Any:
    """XGBoost. Left to itself it copies its inputs on every core, and those threads then spin."""
    import xgboost

    xgboost.set_config(nthread=1)  # It holds for the thread that calls it.
    return xgboost


def sigmoid(log_odds: np.ndarray) -> np.ndarray:
    return 0.5 + 0.5 * np.tanh(log_odds / 2)


def _matrix(features: pl.DataFrame) -> np.ndarray:
    return features.cast(pl.Float32).to_numpy(order="c")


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

    def log_odds(self, features: pl.DataFrame) -> np.ndarray:
        own = self._own_log_odds(features)
        if self.reference is None:
            return own
        return own + self.share * (self.reference.log_odds(features) - own)

    def _own_log_odds(self, features: pl.DataFrame) -> np.ndarray:
        total = np.full(features.height, self.intercept)
        for name, weight in self.weights.items():
            total += weight * features[name].cast(pl.Float64).to_numpy()
        if self.trees is None or features.is_empty():
            return total
        booster = on_one_thread().Booster({"nthread": 1}, model_file=bytearray(self.trees, "utf-8"))
        return total + booster.inplace_predict(_matrix(features[self.tree_inputs]), predict_type="margin")

    def predict(self, features: pl.DataFrame) -> np.ndarray:
        return sigmoid(self.log_odds(features))


def base_rate(outcomes: np.ndarray) -> Model:
    return Model(float(np.log((outcomes.sum() + 0.5) / (len(outcomes) - outcomes.sum() + 0.5))))


def fit_logistic(features: pl.DataFrame, outcomes: np.ndarray, ridge: float = 1.0) -> Model:
    """The ridge keeps a rare flag's weight finite; features are of unit size."""
    from scipy.optimize import minimize

    centres = features.cast(pl.Float64).mean()
    # `einsum` keeps clear of BLAS, whose threads spin and whose sums vary with their number.
    columns = np.vstack([np.ones(features.height), (features.cast(pl.Float64).to_numpy() - centres.row(0)).T])
    penalty = np.array([1e-6] + [ridge] * features.width)

    def loss_and_slope(weights: np.ndarray) -> tuple[float, np.ndarray]:
        log_odds = np.einsum("i,in->n", weights, columns)
        loss = (np.logaddexp(0, log_odds) - outcomes * log_odds).sum() + (penalty * weights**2).sum() / 2
        return loss, np.einsum("in,n->i", columns, sigmoid(log_odds) - outcomes) + penalty * weights

    def curvature(weights: np.ndarray) -> np.ndarray:
        chances = sigmoid(np.einsum("i,in->n", weights, columns))
        return np.einsum("in,jn->ij", columns * (chances * (1 - chances)), columns) + np.diag(penalty)

    start = np.array([base_rate(outcomes).intercept] + [0.0] * features.width)
    options = {"gtol": 1e-2, "initial_trust_radius": 4}
    weights = minimize(loss_and_slope, start, jac=True, hess=curvature, method="dogleg", options=options).x
    intercept = weights[0] - (weights[1:] * centres.row(0)).sum()
    return Model(float(intercept), dict(zip(features.columns, weights[1:].tolist(), strict=True)))


def boost(
    start: Model,
    features: pl.DataFrame,
    outcomes: np.ndarray,
    inputs: list[str],
    rounds: int,
    **parameters: Any,
) -> Model:
    """Trees over `inputs`, added to a model that has none. An outcome may be a share."""
    xgboost = on_one_thread()
    rows = xgboost.QuantileDMatrix(
        _matrix(features[inputs]),
        outcomes,
        base_margin=start.log_odds(features),
        nthread=1,
        max_bin=parameters.get("max_bin"),
    )
    # A base score of a half adds nothing to the log odds.
    booster = xgboost.train(_BOOSTING | {"base_score": 0.5} | parameters, rows, rounds)
    return replace(start, tree_inputs=inputs, trees=booster.save_raw("json").decode())


def store(parts: Mapping[str, Model]) -> pl.DataFrame:
    return pl.DataFrame({"part": list(parts), "json": [json.dumps(asdict(part)) for part in parts.values()]})


def load(stored: pl.DataFrame) -> dict[str, Model]:
    return {part: Model.of(json.loads(text)) for part, text in stored.select("part", "json").rows()}
