"""What the ball is worth in a zone, given how it arrived there.

A zone's xT is an average over every way in. A corner that a team-mate gets a head to is worth far less than that.
So each arrival scales the surface by what followed it over what the surface expected.
"""

from typing import NamedTuple

import numpy as np
import polars as pl

from xt_assets.stages.threat.moves import IS_MOVE, IS_SHOT, SUCCESS, zones_of
from xt_assets.stages.threat.solver import share
from xt_resources.settings.models import CONVERGED, MAX_HORIZON, Recipe
from xt_resources.tables.matches import PITCH_WIDTH
from xt_resources.tables.threat import ARRIVALS

TOTALS = ("arrived", "played_on", "goals", "xg")

# Zones pool what they saw if they are about this near, in metres and in the logarithm of their xT.
NEAR_METRES, NEAR_VALUE = 10.0, 0.35
# How many goals' worth of evidence it takes to move a zone halfway from its arrival's usual scale, or the pooled one.
GOALS_TO_DIFFER, GOALS_TO_LEAVE_POOLED = 0.3, 3.0
# xG is far steadier than goals, but flatters the shots after a throw-in. Goals correct it, by half at this many.
GOALS_TO_CORRECT_XG = 25.0


class ArrivalValues(NamedTuple):
    """A row for each arrival and a column for each zone."""

    xt: np.ndarray
    played_on: np.ndarray  # The chance that the team moves or shoots again.


def count_arrivals(actions: pl.DataFrame, recipe: Recipe) -> pl.DataFrame:
    """The rows of `zone_arrivals` for one recipe, from actions `with_outcomes`."""
    horizon = MAX_HORIZON if recipe.horizon == CONVERGED else recipe.horizon
    row = pl.int_range(pl.len())
    last = pl.when(~pl.col("continues")).then(row).backward_fill()
    played = actions.filter(IS_MOVE | IS_SHOT).with_columns(
        to_go=last - row,
        shot_no=pl.when(IS_SHOT).then("action_no").otherwise(0).gather(last),
        scores=(IS_SHOT & SUCCESS).gather(last),
    )

    def states(rows: pl.DataFrame, point: str, played_on: pl.Expr, is_soon: pl.Expr) -> pl.DataFrame:
        return rows.select(
            "match_id",
            arrival=pl.col(f"{point}_arrival").to_physical(),
            zone=zones_of(rows, recipe.layout, point),
            action_no=pl.when(is_soon).then("shot_no").otherwise(0),
            played_on=played_on,
            goals=is_soon & pl.col("scores"),
        )

    restarts = played.filter(pl.col("restart") != "penalty")
    arrived = states(played.filter(IS_MOVE & SUCCESS), "end", pl.col("continues"), pl.col("to_go") <= horizon)
    placed = states(restarts, "start", pl.lit(True), pl.col("to_go") < horizon)
    return (
        pl.concat([arrived, placed])
        .filter(pl.col("zone") >= 0)
        .group_by("match_id", "arrival", "zone", "action_no")
        .agg(pl.col("played_on", "goals").sum(), arrived=pl.len())
    )


def total_arrivals(counted: pl.DataFrame, xg: pl.DataFrame, recipe: Recipe) -> np.ndarray:
    """Each of `TOTALS` by arrival and zone, from rows of `zone_arrivals` and `shot_values`."""
    key, zones = ["match_id", "action_no"], len(recipe.layout)
    rows = counted.join(xg.select(*key, "xg"), on=key, how="left", maintain_order="left").with_columns(
        xg=pl.col("xg").fill_null(0) * pl.col("arrived")
    )
    cell = rows["arrival"].to_numpy().astype(int) * zones + rows["zone"].to_numpy()
    sums = [np.bincount(cell, rows[name].to_numpy(), len(ARRIVALS) * zones) for name in TOTALS]
    return np.reshape(sums, (len(TOTALS), len(ARRIVALS), zones)).astype(float)


def _nearness(xt: np.ndarray, recipe: Recipe) -> np.ndarray:
    x, y = recipe.layout.centres
    across = np.abs(y - PITCH_WIDTH / 2) if recipe.mirrored else y
    places = (x / NEAR_METRES, across / NEAR_METRES, np.log(xt + 1e-5) / NEAR_VALUE)
    return np.exp(-sum(np.subtract.outer(each, each) ** 2 for each in places) / 2)


def value_arrivals(
    totals: np.ndarray, xt: np.ndarray, recipe: Recipe, pooled_scales: np.ndarray | None = None
) -> ArrivalValues:
    """`pooled_scales` are the pooled matrix's values over its surface, which a league or a season starts from."""
    arrived, played_on, goals, xg = totals
    nearness, expected = _nearness(xt, recipe), arrived * xt

    def nearby(amounts: np.ndarray) -> np.ndarray:
        return np.einsum("az,zy->ay", amounts, nearness)

    def overall(part: np.ndarray, whole: np.ndarray, added: float) -> np.ndarray:
        return (part.sum(axis=1, keepdims=True) + added) / (whole.sum(axis=1, keepdims=True) + added)

    followed = xg * overall(goals, xg, GOALS_TO_CORRECT_XG) if recipe.shot_value == "xg" else goals
    usual, weight = overall(followed, expected, 1), GOALS_TO_DIFFER
    if pooled_scales is not None and recipe.borrow:
        usual, weight = pooled_scales, GOALS_TO_LEAVE_POOLED
    scales = (nearby(followed) + weight * usual) / (nearby(expected) + weight)
    return ArrivalValues(
        np.minimum(xt * scales, 1),
        share(nearby(played_on) + overall(played_on, arrived, 1), nearby(arrived) + 1),
    )
