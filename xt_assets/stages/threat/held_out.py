"""Matrices and predictions for each match, fitted only on other matches."""

from collections.abc import Iterator, Mapping

import numpy as np
import polars as pl

from xt_assets.stages.learning.samples import folds
from xt_assets.stages.shots.model import choose, fit_xg, is_enough, value_shots
from xt_assets.stages.threat.counts import MatchCounts, count_zones
from xt_assets.stages.threat.matrix import Matrix
from xt_assets.stages.threat.moves import IS_MOVE, IS_SHOT, SUCCESS
from xt_assets.stages.threat.solver import Chain, prepared
from xt_resources.settings.models import Recipe
from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH

FOLDS = 5
ACTIONS_AHEAD = 5


def with_goal_soon(actions: pl.DataFrame) -> pl.DataFrame:
    """The open-play moves and shots among actions `with_outcomes`, with what every recipe is asked to predict.

    `scores`: the team scores within five actions, this one included, before it loses the ball or play stops.
    """
    scores = IS_SHOT & SUCCESS
    for _ in range(ACTIONS_AHEAD - 1):
        scores = (IS_SHOT & SUCCESS) | (pl.col("continues") & scores.shift(-1, fill_value=False))
    return (
        actions.filter(IS_MOVE | IS_SHOT)
        .with_columns(scores=scores)
        .filter("is_open_play")
        .select("match_id", "start_x", "start_y", "scores")
        .drop_nulls()
    )


def _held_out_xg(shots: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """For each fold, every shot's xG from a model that has not seen the fold. Empty if there is too little."""
    fold = folds(shots["match_id"], FOLDS)
    for each in range(FOLDS):
        seen = shots.filter(fold != each)
        yield value_shots(fit_xg(seen, choose(seen)) if is_enough(seen) else {}, shots)


def fold_matrices(
    actions: pl.DataFrame, shots: pl.DataFrame, recipes: Mapping[str, Recipe]
) -> dict[str, list[Matrix]]:
    """Each recipe's matrix for each fold, from actions `with_outcomes` and their `shot_features`."""
    xg_by_fold = list(_held_out_xg(shots))
    matrices: dict[str, list[Matrix]] = {name: [] for name in recipes}
    for name, recipe in recipes.items():
        by_match, counted_shots = count_zones(actions, recipe)
        for each, xg in enumerate(xg_by_fold):
            valued = counted_shots.join(xg, on=["match_id", "action_no"], how="left").fill_null(0.0)
            counts = MatchCounts.of(by_match, valued, recipe)
            is_seen = folds(by_match["match_id"], FOLDS) != each
            usable = recipe if xg.height else recipe.model_copy(update={"shot_value": "goals"})
            xt = Chain(prepared(counts.weighted(is_seen[:, None].astype(float)), usable), usable).xt()[:, 0]
            matrices[name].append(Matrix(name, recipe, recipe.layout, xt, np.zeros_like(xt)))
    return matrices


def predict(asked: pl.DataFrame, matrices: list[Matrix]) -> np.ndarray:
    zone = matrices[0].zones.locate(asked["start_x"].to_numpy(), asked["start_y"].to_numpy())
    return np.stack([matrix.xt for matrix in matrices])[folds(asked["match_id"], FOLDS), zone]


def ceiling(asked: pl.DataFrame) -> np.ndarray:
    """Trees fitted straight to the outcome from location: about the best that any surface can do."""
    import xgboost

    depth, width = PITCH_LENGTH - pl.col("x"), (pl.col("y") - PITCH_WIDTH / 2).abs()
    goal_mouth = pl.arctan2(7.32 * depth, depth**2 + width**2 - 3.66**2)
    # Actions within 25 cm of each other are one row with a weight, which is the same fit from far fewer rows.
    spots = asked.select(
        "scores", x=(pl.col("start_x") * 4).round() / 4, y=(pl.col("start_y") * 4).round() / 4
    )
    fold, chances = folds(asked["match_id"], FOLDS), np.zeros(asked.height)

    def features(rows: pl.DataFrame) -> np.ndarray:
        return rows.select(
            x=depth, y=width, distance=(depth**2 + width**2).sqrt(), angle=goal_mouth
        ).to_numpy()

    for each in np.unique(fold):
        seen = (
            spots.filter(fold != each)
            .group_by("x", "y")
            .agg(pl.col("scores").mean(), n=pl.len())
            .sort("x", "y")
        )
        settings = {
            "objective": "binary:logistic",
            "max_depth": 3,
            "eta": 0.08,
            "min_child_weight": 10,
            "nthread": 1,
        }
        trees = xgboost.train(
            settings, xgboost.DMatrix(features(seen), seen["scores"], weight=seen["n"]), 150
        )
        unseen = spots.filter(fold == each)
        places = unseen.select("x", "y").unique()
        places = places.with_columns(chance=trees.inplace_predict(features(places)))
        chances[fold == each] = unseen.join(places, on=["x", "y"], maintain_order="left")["chance"]
    return chances
