"""Samples of actions and folds of matches. They follow from the ids, so every run draws the same."""

from collections.abc import Iterable

import numpy as np
import polars as pl


def lots(ids: pl.Series, draw: int = 0) -> np.ndarray:
    """A number in [0, 1) for each id, as if drawn at random. Polars' own hash changes between releases."""
    bits = ids.to_numpy().astype(np.uint64) + np.uint64((draw + 1) * 0x9E3779B97F4A7C15 % 2**64)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):  # SplitMix64
        bits = (bits ^ (bits >> np.uint64(shift))) * np.uint64(factor)
    return (bits >> np.uint64(11)) / 2**53


def folds(match_ids: pl.Series, count: int, draw: int = 1) -> np.ndarray:
    """The fold of each row's match. Folds within folds need another `draw`."""
    return (lots(match_ids, draw) * count).astype(np.int64)


def bounded_sample(frames: Iterable[pl.DataFrame], most_rows: int) -> pl.DataFrame:
    """An even sample of actions, in their order. Only one frame is held beside it."""
    sample, bar = pl.DataFrame(), 1.0
    for frame in frames:
        ids = frame["match_id"] * 10_007 + frame["action_no"]
        drawn = frame.with_columns(lot=lots(ids)).filter(pl.col("lot") < bar)
        sample = pl.concat([sample, drawn]) if sample.width else drawn
        if sample.height > most_rows:
            bar = np.partition(sample["lot"].to_numpy(), most_rows)[most_rows]
            sample = sample.filter(pl.col("lot") < bar)
    return sample.drop("lot", strict=False)
