"""Held-out scores of every recipe, as a prediction and as a rating."""

from collections.abc import Mapping

import numpy as np
import polars as pl

from xt_assets.stages.learning.samples import folds
from xt_assets.stages.learning.scores import HeldOut, log_losses, ratio
from xt_assets.stages.ratings.reliability import Score, foretells_goals, halves, split_half
from xt_assets.stages.ratings.threat import is_rated
from xt_assets.stages.threat.held_out import (
    FOLDS,
    Fold,
    ceiling,
    fold_matrices,
    predict,
    with_goal_after,
    with_goal_soon,
    worth,
)
from xt_assets.stages.threat.moves import IS_MOVE
from xt_assets.stages.threat.values import with_values
from xt_resources.settings.models import Recipe
from xt_resources.tables.scores import MODEL_SCORES

FEWEST_MATCHES = 20
# The latest of the training set, which bounds memory.
MOST_SEASONS = 6
# By whether the trees are told how the ball arrived.
CEILINGS = {False: "ceiling", True: "arrival_ceiling"}
# Its arrivals are scored too, to show what knowing them corrects.
BLIND_TO_ARRIVALS = "singh"


def _prediction_scores(
    actions: pl.DataFrame, matrices: Mapping[str, list[Fold]]
) -> tuple[pl.DataFrame, pl.DataFrame]:
    asked = with_goal_soon(actions)
    outcomes, fold = asked["scores"].to_numpy().astype(float), folds(asked["match_id"], FOLDS)
    held_out = HeldOut(asked["match_id"], outcomes)
    chances = {name: predict(asked, by_fold) for name, by_fold in matrices.items()} | {
        name: ceiling(asked, knows_arrivals) for knows_arrivals, name in CEILINGS.items()
    }
    base_rate = np.array([outcomes[fold != each].mean() for each in range(FOLDS)])[fold]
    base_loss = held_out.mean(log_losses(base_rate, outcomes))
    skill = {
        name: 1 - held_out.mean(log_losses(each, outcomes)) / base_loss for name, each in chances.items()
    }
    scores = []
    for name, each in chances.items():
        figures = {
            "skill": skill[name],
            "predicted_over_observed": ratio(held_out.mean(each), held_out.mean(outcomes)),
        }
        if name in matrices:
            knows_arrivals = matrices[name][0].matrix.recipe.knows_arrivals
            figures["share_of_ceiling"] = ratio(skill[name], skill[CEILINGS[knows_arrivals]])
            if knows_arrivals:
                figures["share_of_location_ceiling"] = ratio(skill[name], skill["ceiling"])
        if name != "calibrated":
            figures["skill_less_calibrated"] = skill[name] - skill["calibrated"]
        scores.append(held_out.scores("xt", name, figures))
    return pl.concat(scores), pl.concat(
        held_out.calibration("xt", name, each) for name, each in chances.items()
    )


def _arrival_scores(actions: pl.DataFrame, matrices: Mapping[str, list[Fold]]) -> list[pl.DataFrame]:
    """For each kind of completed move, the value given to where it arrives over the goals that follow."""
    scores = []
    for (kind,), moves in with_goal_after(actions).partition_by("kind", as_dict=True).items():
        held_out = HeldOut(moves["match_id"], moves["scores"].to_numpy())
        goals = held_out.mean(held_out.outcomes)
        for name, by_fold in matrices.items():
            if by_fold[0].matrix.recipe.knows_arrivals or name == BLIND_TO_ARRIVALS:
                figure = ratio(held_out.mean(worth(moves, by_fold, "end")), goals)
                scores.append(held_out.scores("xt", name, {f"value_over_goals_after_{kind}": figure}))
    return [each for each in scores if each.height]


def _tally(moves: pl.DataFrame, amount: pl.Expr) -> pl.DataFrame:
    return moves.group_by("match_id", "team_id", "player_id").agg(amount=amount.sum(), actions=pl.len())


def _rating_scores(
    actions: pl.DataFrame,
    matches: pl.DataFrame,
    appearances: pl.DataFrame,
    matrices: Mapping[str, list[Fold]],
) -> pl.DataFrame:
    moves, alternate = actions.filter(IS_MOVE), halves(matches)
    fold = folds(moves["match_id"], FOLDS)
    in_folds = [moves.filter(fold == each) for each in range(FOLDS)]
    tallies = {
        name: pl.concat(
            _tally(with_values(unseen.filter(is_rated(matrix)), matrix), pl.col("xt").clip(lower_bound=0))
            for unseen, (matrix, _) in zip(in_folds, by_fold, strict=True)
        )
        for name, by_fold in matrices.items()
    }
    # What a rating has to beat: counting completed passes, and counting goals.
    tallies["passes_baseline"] = _tally(
        moves.filter("is_open_play", type="pass"), pl.col("success").cast(pl.Float64)
    )
    scores: dict[str, list[Score]] = {
        name: split_half(tally, appearances, alternate) + foretells_goals(tally, alternate)
        for name, tally in tallies.items()
    }
    scores["goals_baseline"] = foretells_goals(alternate.rename({"goals": "amount"}), alternate)
    rows = [("xt", name, *score) for name, each in scores.items() for score in each]
    return pl.DataFrame(rows, MODEL_SCORES.names, orient="row")


def evaluate_recipes(
    actions: pl.DataFrame,
    shots: pl.DataFrame,
    matches: pl.DataFrame,
    appearances: pl.DataFrame,
    recipes: Mapping[str, Recipe],
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Rows of `model_scores` and `model_calibration`. Each match is scored by fits that have not seen it."""
    matrices = fold_matrices(actions, shots, recipes)
    scores, calibration = _prediction_scores(actions, matrices)
    ratings = _rating_scores(actions, matches, appearances, matrices)
    return pl.concat(
        [scores, *_arrival_scores(actions, matrices), ratings], how="vertical_relaxed"
    ), calibration
