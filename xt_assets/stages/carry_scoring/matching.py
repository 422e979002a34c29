"""Pairing recovered carries with recorded ones."""

import numpy as np
import polars as pl

TOLERANCE = 3.0  # Metres, at each end.
_SAME = ["match_id", "period", "player_id"]
_ENDS = ["start_x", "start_y", "end_x", "end_y"]


def _is_near(end: str) -> pl.Expr:
    dx, dy = (pl.col(f"{end}_{axis}") - pl.col(f"{end}_{axis}_right") for axis in "xy")
    return dx**2 + dy**2 <= TOLERANCE**2


def pair_carries(recorded: pl.DataFrame, recovered: pl.DataFrame) -> np.ndarray:
    """For each recorded carry, the row of its recovered one, or -1. No carry is used twice."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import maximum_bipartite_matching

    truth, found = (carries.select(*_SAME, *_ENDS).with_row_index("row") for carries in (recorded, recovered))
    near = truth.join(found, on=_SAME).filter(_is_near("start"), _is_near("end"))
    if near.is_empty():
        return np.full(len(recorded), -1)
    rows = tuple(near[name].cast(pl.Int32).to_numpy() for name in ("row", "row_right"))
    graph = csr_array((np.ones(len(near)), rows), shape=(len(recorded), len(recovered)))
    return maximum_bipartite_matching(graph, perm_type="column")
