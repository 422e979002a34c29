"""What each action is worth under a matrix."""

import numpy as np
import polars as pl

from xt_assets.stages.threat.matrix import XtMatrix
from xt_assets.stages.threat.moves import IS_MOVE, SUCCESS, TYPE, in_play, is_recipe_move, zones_of

IS_COMPLETED = IS_MOVE & SUCCESS
# A failed pass that is only a touch in the opponent's possession has no ball to lose.
LOSES_BALL = (IS_MOVE | TYPE.is_in(["dispossessed", "touch"])) & ~SUCCESS & pl.col("in_possession")


def is_rated(matrix: XtMatrix) -> pl.Expr:
    """The moves whose gains make up the rating `xt`."""
    recipe = matrix.recipe
    return in_play(recipe) & is_recipe_move(recipe) & (~pl.col("is_cross") | recipe.rate_crosses)


def with_values(actions: pl.DataFrame, matrix: XtMatrix) -> pl.DataFrame:
    """Adds the columns of `action_values` to actions `with_outcomes`."""
    start, end, lost = (zones_of(actions, matrix.zones, point) for point in ("start", "end", "lost"))
    before, after = matrix.worth(start, actions["start_arrival"]), matrix.worth(end, actions["end_arrival"])
    net_before, net_after = before - matrix.threat_against[start], after - matrix.threat_against[end]
    # Zone -1, an unknown point, takes the value added last.
    handed_over = np.append(matrix.xt, 0.0)[lost]

    def column(values: np.ndarray) -> pl.Series:
        return pl.Series(values, nan_to_null=True)

    # Losing the ball is never a gain, even where having it was worth less than nothing.
    cost = np.maximum(net_before + handed_over, 0)
    return actions.with_columns(
        start_arrival=pl.when(IS_MOVE | LOSES_BALL).then("start_arrival"),
        start_xt=pl.when(IS_MOVE | LOSES_BALL).then(column(before)),
        end_xt=pl.when(IS_COMPLETED).then(column(after)),
        xt=pl.when(IS_COMPLETED).then(column(after - before)),
        net_xt=pl.when(IS_COMPLETED)
        .then(column(net_after - net_before))
        .when(LOSES_BALL)
        .then(column(-cost)),
    ).with_columns(rated_xt=pl.when(is_rated(matrix)).then(pl.col("xt").clip(lower_bound=0)))
