"""Which events, or actions, are goals."""

import polars as pl

IS_OWN_GOAL = pl.col("type") == "own_goal"
IS_GOAL = ((pl.col("type") == "shot") & pl.col("success")) | IS_OWN_GOAL
