"""P(the possession goes on to a shot) x E(that shot's xG), from a move's start, end and type."""

from collections.abc import Mapping

import numpy as np
import polars as pl

from xt_assets.stages.learning.model import Model, base_rate, boost
from xt_assets.stages.learning.samples import folds
from xt_assets.stages.learning.scores import HeldOut, ratio
from xt_assets.stages.totals import player_totals, team_totals
from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH

MOST_MOVES = 400_000
# Moves that led to a shot: about five matches' worth.
FEWEST_LEADING = 500

READS = (
    *("match_id", "action_no", "possession_no", "team_id", "player_id", "type", "success"),
    *("is_open_play", "is_cross", "is_long_ball", "is_through_ball", "restart"),
    *("start_x", "start_y", "end_x", "end_y"),
)

_DEPTH, _WIDTH = PITCH_LENGTH - pl.col("end_x"), (pl.col("end_y") - PITCH_WIDTH / 2).abs()
_INPUTS = {
    "start_x": pl.col("start_x"),
    "start_width": (pl.col("start_y") - PITCH_WIDTH / 2).abs(),
    "end_x": pl.col("end_x"),
    "end_width": _WIDTH,
    "to_goal": (_DEPTH**2 + _WIDTH**2).sqrt(),
    "forward": pl.col("end_x") - pl.col("start_x"),
    "across": (pl.col("end_y") - pl.col("start_y")).abs(),
    "is_carry": pl.col("type") == "carry",
    "is_take_on": pl.col("type") == "take_on",
    "cross": pl.col("is_cross"),
    "through_ball": pl.col("is_through_ball"),
    "long_ball": pl.col("is_long_ball"),
    "is_restart": pl.col("restart").is_not_null(),
}


def describe_moves(actions: pl.DataFrame, shot_values: pl.DataFrame) -> pl.DataFrame:
    """A row for each completed move. `next_xg` is of its possession's next shot, and null if none follows."""
    shot = pl.when(type="shot").then(pl.int_range(pl.len())).backward_fill()
    leads_to_shot = pl.all_horizontal(
        pl.col(name).gather(shot) == pl.col(name) for name in ("match_id", "possession_no")
    )
    return (
        actions.join(shot_values, on=["match_id", "action_no"], how="left", maintain_order="left")
        .with_columns(next_xg=pl.when(leads_to_shot).then(pl.col("xg").gather(shot)))
        .filter("success", pl.col("type").is_in(["pass", "carry", "take_on"]))
        .drop_nulls(["start_x", "start_y", "end_x", "end_y"])
        .select(
            "match_id",
            "action_no",
            "next_xg",
            **{name: each.cast(pl.Float32) for name, each in _INPUTS.items()},
        )
    )


def fit_action_xt(moves: pl.DataFrame) -> dict[str, Model]:
    """The model's two parts, or nothing if too few moves led to a shot with xG."""
    if moves.is_empty() or moves["next_xg"].count() < FEWEST_LEADING:
        return {}
    leading = moves.drop_nulls("next_xg")
    is_leading, xg = moves["next_xg"].is_not_null().cast(pl.Float64).to_numpy(), leading["next_xg"].to_numpy()
    settings = {"max_depth": 5, "eta": 0.25, "min_child_weight": 20, "lambda": 20, "max_bin": 64}
    return {
        "shot": boost(base_rate(is_leading), moves, is_leading, list(_INPUTS), 25, **settings),
        "xg": boost(base_rate(xg), leading, xg, list(_INPUTS), 20, **settings | {"min_child_weight": 8}),
    }


def value_moves(model: Mapping[str, Model], moves: pl.DataFrame) -> pl.DataFrame:
    values = model["shot"].predict(moves) * model["xg"].predict(moves)
    return moves.select("match_id", "action_no").with_columns(action_xt=pl.Series(values))


def action_xt_ratings(
    actions: pl.DataFrame, values: pl.DataFrame, matches: pl.DataFrame, appearances: pl.DataFrame
) -> list[pl.DataFrame]:
    """Players by match and by season, then teams, over the same kinds of move as xT."""
    rated = actions.filter("is_open_play", ~pl.col("is_cross")).join(
        values, on=["match_id", "action_no"], maintain_order="left"
    )
    tallies = rated.select("match_id", "team_id", "player_id", "action_xt")
    return [*player_totals(appearances, tallies), *team_totals(matches, tallies)]


def evaluate_action_xt(moves: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame] | None:
    """On a third of the matches, held out: `shot` scores the chance of a shot, and `value` the product."""
    if moves.is_empty():
        return None
    is_unseen = folds(moves["match_id"], 3) == 0
    model, unseen = fit_action_xt(moves.filter(~is_unseen)), moves.filter(is_unseen)
    if not model or unseen.is_empty():
        return None
    shots = HeldOut(unseen["match_id"], unseen["next_xg"].is_not_null().to_numpy())
    xg = HeldOut(unseen["match_id"], unseen["next_xg"].fill_null(0).to_numpy())
    values = value_moves(model, unseen)["action_xt"].to_numpy()
    spread = xg.mean(np.square(xg.outcomes)) - xg.mean(xg.outcomes) ** 2
    figures = {
        "predicted_over_observed": ratio(xg.mean(values), xg.mean(xg.outcomes)),
        "r_squared": 1 - ratio(xg.mean(np.square(values - xg.outcomes)), spread),
    }
    scores = [
        shots.scores("action_xt", "shot", shots.figures(model["shot"].predict(unseen))),
        xg.scores("action_xt", "value", figures),
    ]
    return pl.concat(scores), xg.calibration("action_xt", "value", values)
