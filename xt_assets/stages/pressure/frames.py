"""Passes with their frames, as arrays that have a row for each pass and a column for each player."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import polars as pl

READS = (
    *("match_id", "action_no", "type", "success", "is_open_play", "is_cross", "pass_height"),
    *("start_x", "start_y", "end_x", "end_y"),
)
# Every pair of opponents is looked at, so passes are taken this many at a time.
_BATCH = 10_000
_MOST_PLAYERS = 11


class Places(NamedTuple):
    """A player who is not in view is NaN, which fails every comparison."""

    x: np.ndarray
    y: np.ndarray


def players(passes: pl.DataFrame, side: str) -> Places:
    def padded(name: str) -> np.ndarray:
        columns = (pl.col(name).list.get(at, null_on_oob=True).alias(str(at)) for at in range(_MOST_PLAYERS))
        return passes.select(columns).cast(pl.Float64).to_numpy()

    return Places(padded(f"{side}_x"), padded(f"{side}_y"))


def place(passes: pl.DataFrame, name: str) -> Places:
    """Give one point for each pass, such as its `start`, as a column."""
    return Places(*(passes[f"{name}_{axis}"].to_numpy()[:, None] for axis in "xy"))


def framed_passes(actions: pl.DataFrame, frames: pl.DataFrame) -> Iterator[pl.DataFrame]:
    passes = actions.filter(pl.col("start_x").is_not_null(), type="pass")
    for batch in frames.iter_slices(_BATCH):
        yield batch.join(passes, on=["match_id", "action_no"], maintain_order="left")
