"""Post-shot xG: the chance that a shot on target goes in, given its xG and where it crossed the line."""

from collections.abc import Mapping

import numpy as np
import polars as pl

from xt_assets.stages.ingest.pitch import metres, point
from xt_assets.stages.learning.model import Model, fit_logistic
from xt_resources.tables.matches import GOAL_HEIGHT, GOAL_WIDTH, PITCH_LENGTH, PITCH_WIDTH

MOST_SHOTS = 50_000
# On target, which is about twelve matches' worth.
FEWEST_SHOTS, FEWEST_GOALS = 100, 20

READS = (
    *("match_id", "action_no", "type", "success", "start_x", "start_y", "restart", "body_part"),
    *("shot_result", "goal_y", "goal_z"),
)
IS_ON_TARGET = pl.col("success") | pl.col("shot_result").eq_missing("saved")
# A corner is listed as a shot only when it goes in, so it would teach the model that they all do.
IS_MODELLED = pl.col("is_on_target") & pl.col("restart").ne_missing("corner") & pl.col("xg").is_not_null()


def _strike() -> dict[str, pl.Expr]:
    xg = pl.col("xg").clip(0.002, 0.98)
    distance = metres(point("start"), (pl.lit(PITCH_LENGTH), pl.lit(PITCH_WIDTH / 2)))
    return {
        "chance": (xg / (1 - xg)).log() + 2,
        "log_distance": distance.clip(1).log().fill_null(2.5) - 2.5,
        "penalty": pl.col("restart").eq_missing("penalty"),
        "free_kick": pl.col("restart").eq_missing("free_kick"),
        "header": pl.col("body_part").is_in(["head", "other"]).fill_null(False),
    }


def _placement() -> dict[str, pl.Expr]:
    """Near post and far post count alike: saves tend to be marked where the keeper stood, which is near."""
    wide = pl.col("goal_y").abs().clip(0, GOAL_WIDTH / 2) / GOAL_HEIGHT
    high = pl.col("goal_z").clip(0, GOAL_HEIGHT).fill_null(GOAL_HEIGHT / 3)
    strike = _strike()
    return {
        "wide": wide,
        "high": high,
        "wide_and_high": wide * high,
        "wide_distance": wide * strike["log_distance"],
        "high_distance": high * strike["log_distance"],
        "wide_penalty": wide * strike["penalty"],
    }


# The model's parts, and the inputs of each.
PARTS = {"placed": [*_strike(), *_placement()], "unplaced": list(_strike())}


def tells_saves_from_misses(actions: pl.DataFrame) -> bool:
    """Some tables of events say only whether a shot was a goal, or blocked. One match may really have no save."""
    results = actions.select("type", "shot_result").filter(type="shot")["shot_result"]
    return (results == "saved").any() or ((results == "blocked").any() and len(results) < 40)


def describe_shots(actions: pl.DataFrame, shot_values: pl.DataFrame) -> pl.DataFrame:
    """A row for each shot of one league-season. It is empty if the provider does not say which were on target."""
    shots = actions.select(READS).filter(type="shot")
    if not tells_saves_from_misses(shots):
        shots = shots.clear()
    has_place = pl.col("goal_y").is_not_null()
    # If only the goals had a place, or only the saves, having one would give the outcome away.
    shares = shots.filter(IS_ON_TARGET).group_by("success").agg(has_place.mean())["goal_y"]
    is_even = bool(np.ptp(shares.to_numpy()) < 0.2) if len(shares) else True
    return shots.join(shot_values, on=["match_id", "action_no"], how="left", maintain_order="left").select(
        "match_id",
        "action_no",
        "restart",
        "xg",
        goal="success",
        is_on_target=IS_ON_TARGET,
        is_placed=has_place & is_even,
        **{name: value.cast(pl.Float64).fill_null(0) for name, value in (_strike() | _placement()).items()},
    )


def is_enough(shots: pl.DataFrame) -> bool:
    goals = int(shots["goal"].sum())
    return shots.height >= FEWEST_SHOTS and min(goals, shots.height - goals) >= FEWEST_GOALS


def fit_psxg(shots: pl.DataFrame) -> dict[str, Model]:
    """The parts for which these rows of `describe_shots` are enough."""
    shots = shots.filter(IS_MODELLED)
    return {
        part: fit_logistic(rows[PARTS[part]], rows["goal"].cast(pl.Float64).to_numpy(), ridge=2)
        for part, rows in (("placed", shots.filter("is_placed")), ("unplaced", shots))
        if is_enough(rows)
    }


def predict_psxg(model: Mapping[str, Model], shots: pl.DataFrame) -> np.ndarray:
    """As if each were on target."""
    unplaced = model["unplaced"].predict(shots)
    if "placed" not in model:
        return unplaced
    return np.where(shots["is_placed"].to_numpy(), model["placed"].predict(shots), unplaced)


def value_shots(model: Mapping[str, Model], shots: pl.DataFrame) -> pl.DataFrame:
    """The table `post_shot_values`. It is empty without a model."""
    if not model:
        return pl.DataFrame(schema={"match_id": pl.Int64, "action_no": pl.Int32, "psxg": pl.Float64})
    on_target = pl.when(pl.col("xg").is_not_null()).then(pl.Series(predict_psxg(model, shots)))
    return shots.select(
        "match_id", "action_no", psxg=pl.when("is_on_target").then(on_target).otherwise(0.0)
    ).drop_nulls()
