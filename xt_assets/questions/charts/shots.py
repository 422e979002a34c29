"""The circles of a shot map."""

import polars as pl

from xt_resources.tables.matches import PITCH_LENGTH

# In xG: the smallest circle that can be seen, and the size of a shot that has no xG.
_LEAST_SIZE, _UNKNOWN_SIZE = 0.01, 0.05
IS_PLACED = pl.col("start_x").is_not_null() & pl.col("start_y").is_not_null()
# One hopeful shot from a player's own half would halve the size of the box on a season's map.
IS_NEAR_OR_GOAL = (pl.col("start_x") > PITCH_LENGTH / 2) | pl.col("is_goal")


def shot_circles(
    shots: pl.DataFrame, sized_by: str = "xg", is_drawn: pl.Expr = IS_NEAR_OR_GOAL
) -> pl.DataFrame:
    """Give each shot its area as a `size`, or none if it is not drawn. Goals and small circles go on top."""
    size = pl.col(sized_by).fill_null(_UNKNOWN_SIZE).clip(lower_bound=_LEAST_SIZE)
    sized = shots.with_columns(size=pl.when(IS_PLACED & is_drawn).then(size))
    return sized.sort("is_goal", "size", descending=[False, True], maintain_order=True)
