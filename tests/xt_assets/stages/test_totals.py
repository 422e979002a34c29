import numpy as np
import polars as pl
from hypothesis import given
from hypothesis import strategies as st

from xt_assets.stages.totals import added_up


@given(st.integers(0, 300), st.integers(0, 1000))
def test_each_total_is_its_rows_added_one_by_one(count, seed):
    random = np.random.default_rng(seed)
    rows = pl.DataFrame(
        {
            "player_id": random.integers(0, 5, count),
            "xt": random.normal(size=count),
            "passes": np.ones(count, int),
        }
    ).with_columns(pl.col("player_id").replace(0, None), xt=pl.when(pl.col("xt") < 1).then("xt"))
    expected = {}
    for player, xt, _ in rows.rows():
        so_far, passes = expected.get(player, (0.0, 0))
        expected[player] = so_far + (xt or 0), passes + 1
    in_pieces = pl.concat([rows[: count // 3], rows[count // 3 :]], rechunk=False)
    totals = added_up(in_pieces, ["player_id"], ["xt", "passes"])
    assert totals.rows() == [(player, *sums) for player, sums in expected.items()]
    assert totals.schema == rows.schema
