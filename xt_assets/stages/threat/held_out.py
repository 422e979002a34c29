"""Matrices and predictions for each match, fitted only on other matches."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
import polars as pl

from xt_assets.stages.learning.model import on_one_thread
from xt_assets.stages.learning.samples import folds
from xt_assets.stages.shots.model import fit_xg, is_enough, value_shots
from xt_assets.stages.threat.arrivals import count_arrivals, total_arrivals, value_arrivals
from xt_assets.stages.threat.counts import MatchCounts, count_zones
from xt_assets.stages.threat.matrix import XtMatrix
from xt_assets.stages.threat.moves import AT_FEET, IS_MOVE, IS_SHOT, SUCCESS, TYPE, zones_of
from xt_assets.stages.threat.solver import Chain, prepared
from xt_resources.settings.models import Recipe
from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH

FOLDS = 5
ACTIONS_AHEAD = 5
# Even an open goal is sometimes missed.
SUREST = 0.95
# Metres from the goal line. There the ceiling is told a place to 25 cm, and further out to a metre.
FINELY_WITHIN = 25


class Fold(NamedTuple):
    matrix: XtMatrix
    played_on: np.ndarray | None  # By arrival and zone, if the matrix knows arrivals.


def _with_scores(actions: pl.DataFrame) -> pl.DataFrame:
    """The moves and shots among actions `with_outcomes`.

    `scores`: the team scores within five actions, this one included, before it loses the ball or play stops.
    """
    scores = IS_SHOT & SUCCESS
    for _ in range(ACTIONS_AHEAD - 1):
        scores = (IS_SHOT & SUCCESS) | (pl.col("continues") & scores.shift(-1, fill_value=False))
    columns = ("match_id", "type", "success", "is_open_play", "continues", "^(start|end)_(x|y|arrival)$")
    return actions.select(columns).filter(IS_MOVE | IS_SHOT).with_columns(scores=scores)


def with_goal_soon(actions: pl.DataFrame) -> pl.DataFrame:
    """The open-play moves and shots, with what every recipe is asked to predict."""
    asked = _with_scores(actions).filter("is_open_play")
    return asked.select("match_id", "start_x", "start_y", "start_arrival", "scores").drop_nulls()


def with_goal_after(actions: pl.DataFrame) -> pl.DataFrame:
    """The completed moves by `kind`, and whether the team `scores` within the five actions after."""
    on_foot = pl.when(TYPE == "pass").then(pl.lit("ground_pass")).otherwise(pl.lit("carry"))
    arrival = pl.col("end_arrival")
    return (
        _with_scores(actions)
        .with_columns(scores=pl.col("continues") & pl.col("scores").shift(-1, fill_value=False))
        .filter(IS_MOVE & SUCCESS)
        .select(
            *("match_id", "end_x", "end_y", "end_arrival", "scores"),
            kind=pl.when(arrival == AT_FEET).then(on_foot).otherwise(arrival.cast(pl.String)),
        )
        .drop_nulls()
    )


def _held_out_xg(shots: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """For each fold, every shot's xG from a model that has not seen the fold. Empty if there is too little."""
    fold = folds(shots["match_id"], FOLDS)
    for each in range(FOLDS):
        seen = shots.filter(fold != each)
        # Only each zone's sum of xG counts, and on that the candidates agree.
        yield value_shots(fit_xg(seen, "logistic") if is_enough(seen) else {}, shots)


def fold_matrices(
    actions: pl.DataFrame, shots: pl.DataFrame, recipes: Mapping[str, Recipe]
) -> dict[str, list[Fold]]:
    """Each recipe's matrix for each fold, from actions `with_outcomes` and their `shot_features`."""
    xg_by_fold = list(_held_out_xg(shots))
    matrices: dict[str, list[Fold]] = {name: [] for name in recipes}
    for name, recipe in recipes.items():
        by_match, counted_shots = count_zones(actions, recipe)
        arrivals = count_arrivals(actions, recipe) if recipe.knows_arrivals else None
        for each, xg in enumerate(xg_by_fold):
            valued = counted_shots.join(xg, on=["match_id", "action_no"], how="left").fill_null(0.0)
            counts = MatchCounts.of(by_match, valued, recipe)
            is_seen = folds(by_match["match_id"], FOLDS) != each
            usable = recipe if xg.height else recipe.model_copy(update={"shot_value": "goals"})
            xt = Chain(prepared(counts.weighted(is_seen[:, None].astype(float)), usable), usable).xt()[:, 0]
            by_arrival = played_on = None
            if arrivals is not None:
                seen = arrivals.filter(folds(arrivals["match_id"], FOLDS) != each)
                by_arrival, played_on = value_arrivals(total_arrivals(seen, xg, usable), xt, usable)
            matrix = XtMatrix(name, recipe, recipe.layout, xt, np.zeros_like(xt), by_arrival)
            matrices[name].append(Fold(matrix, played_on))
    return matrices


def worth(asked: pl.DataFrame, by_fold: list[Fold], point: str) -> np.ndarray:
    """What the ball is worth at each row's `start` or `end`."""
    zone, fold = zones_of(asked, by_fold[0].matrix.zones, point), folds(asked["match_id"], FOLDS)
    values = np.zeros(asked.height)
    for each, (matrix, _) in enumerate(by_fold):
        values[fold == each] = matrix.worth(
            zone[fold == each], asked[f"{point}_arrival"].filter(fold == each)
        )
    return values


def predict(asked: pl.DataFrame, by_fold: list[Fold]) -> np.ndarray:
    """An arrival's value allows for the team not playing on, and of these actions it is known that it did."""
    chances = worth(asked, by_fold, "start")
    if not (played_on := [each.played_on for each in by_fold if each.played_on is not None]):
        return chances
    zone, arrival = zones_of(asked, by_fold[0].matrix.zones, "start"), asked["start_arrival"].to_physical()
    given = np.stack(played_on)[folds(asked["match_id"], FOLDS), arrival.to_numpy(), zone]
    return np.minimum(chances / given, np.maximum(chances, SUREST))


def ceiling(asked: pl.DataFrame, knows_arrivals: bool) -> np.ndarray:
    """Trees fitted straight to the outcome from what a recipe is told: about the best that it could do."""
    xgboost = on_one_thread()
    depth, width = PITCH_LENGTH - pl.col("x"), pl.col("y")
    goal_mouth = pl.arctan2(7.32 * depth, depth**2 + width**2 - 3.66**2)
    # Actions at one spot are one row with a weight, which is the same fit from far fewer rows.
    size = pl.when(pl.col("start_x") > PITCH_LENGTH - FINELY_WITHIN).then(0.25).otherwise(1.0)
    placed = asked.select(
        x=(pl.col("start_x") / size).round() * size,
        y=((pl.col("start_y") - PITCH_WIDTH / 2).abs() / size).round() * size,
        arrival=pl.col("start_arrival").to_physical() * int(knows_arrivals),
    )
    spots = placed.unique().sort(placed.columns)
    spot = placed.join(spots.with_row_index(), on=placed.columns, maintain_order="left")["index"].to_numpy()
    place = {"x": depth, "y": width, "distance": (depth**2 + width**2).sqrt(), "angle": goal_mouth}
    arrived = {f"by_{each}": pl.col("arrival") == each for each in spots["arrival"].unique().sort()}
    features = spots.select(**place, **arrived).cast(pl.Float32).to_numpy()
    fold, scores, chances = (
        folds(asked["match_id"], FOLDS),
        asked["scores"].to_numpy(),
        np.zeros(asked.height),
    )
    settings = {
        "objective": "binary:logistic",
        "max_depth": 3,
        "eta": 0.08,
        "min_child_weight": 10,
        "nthread": 1,
    }
    for each in np.unique(fold):
        is_seen = fold != each
        actions, goals = (np.bincount(spot, counted) for counted in (is_seen, is_seen & scores))
        used = actions > 0
        rows = xgboost.DMatrix(features[used], goals[used] / actions[used], weight=actions[used])
        chances[~is_seen] = xgboost.train(settings, rows, 150).inplace_predict(features)[spot[~is_seen]]
    return chances
