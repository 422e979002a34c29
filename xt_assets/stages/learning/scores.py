"""Held-out scores of predicted chances, with intervals from resampling whole matches."""

from collections.abc import Mapping

import numpy as np
import polars as pl

from xt_assets.stages.learning.model import multiply_on_one_thread

RESAMPLES = 200
# Predictions are ranked in this many equal groups, which moves an AUC by less than 0.0001.
RANKS = 500
BINS = 10


class HeldOut:
    """Outcomes in matches that no model scored here has seen. Every model meets the same resamples."""

    def __init__(self, match_ids: pl.Series, outcomes: np.ndarray) -> None:
        multiply_on_one_thread()
        ids = match_ids.unique().sort().to_numpy()
        self.matches = ids.searchsorted(match_ids.to_numpy())
        self.outcomes = outcomes.astype(np.float64)
        drawn = np.random.default_rng(0).multinomial(len(ids), np.full(len(ids), 1 / len(ids)), RESAMPLES)
        # How often each match counts: once in the first row, and as drawn in the others.
        self.draws = np.vstack([np.ones(len(ids)), drawn])
        self.sizes = self.totals(np.ones(len(outcomes)))

    def totals(self, values: np.ndarray, groups: np.ndarray | int = 0, count: int = 1) -> np.ndarray:
        """The sum in each group (a column), for the matches as they are and then each resample (a row)."""
        cells = self.matches * count + groups if count > 1 else self.matches
        return self.draws @ np.bincount(cells, values, self.draws.shape[1] * count).reshape(-1, count)

    def mean(self, values: np.ndarray) -> np.ndarray:
        return (self.totals(values) / self.sizes)[:, 0]

    def auc(self, chances: np.ndarray) -> np.ndarray:
        ranks = _equal_groups(chances, RANKS)
        hits, misses = (self.totals(each, ranks, RANKS) for each in (self.outcomes, 1 - self.outcomes))
        return ratio((hits * (misses.cumsum(axis=1) - misses / 2)).sum(axis=1), hits.sum(1) * misses.sum(1))

    def figures(self, chances: np.ndarray) -> dict[str, np.ndarray]:
        return {
            "auc": self.auc(chances),
            "brier": self.mean((chances - self.outcomes) ** 2),
            "log_loss": self.mean(log_losses(chances, self.outcomes)),
            "predicted_over_observed": ratio(self.mean(chances), self.mean(self.outcomes)),
        }

    def scores(self, model: str, variant: str, figures: Mapping[str, np.ndarray]) -> pl.DataFrame:
        """Rows of `model_scores`. A figure that these matches cannot give is left out."""
        rows = [
            (model, variant, metric, values[0], *np.nanquantile(values, [0.05, 0.95]), len(self.outcomes))
            for metric, values in figures.items()
            if np.isfinite(values[0])
        ]
        return pl.DataFrame(rows, ["model", "variant", "metric", "value", "low", "high", "n"], orient="row")

    def calibration(self, model: str, variant: str, chances: np.ndarray) -> pl.DataFrame:
        """Rows of `model_calibration`."""
        return (
            pl.DataFrame(
                {"bin": _equal_groups(chances, BINS) + 1, "predicted": chances, "observed": self.outcomes}
            )
            .group_by("bin")
            .agg(pl.col("predicted", "observed").mean(), n=pl.len())
            .with_columns(model=pl.lit(model), variant=pl.lit(variant))
        )


def _equal_groups(chances: np.ndarray, count: int) -> np.ndarray:
    return np.searchsorted(np.quantile(chances, np.arange(1, count) / count), chances)


def ratio(above: np.ndarray, below: np.ndarray) -> np.ndarray:
    return above / np.where(below > 0, below, np.nan)


def log_losses(chances: np.ndarray, outcomes: np.ndarray) -> np.ndarray:
    chances = chances.clip(1e-9, 1 - 1e-9)
    return -(outcomes * np.log(chances) + (1 - outcomes) * np.log1p(-chances))
