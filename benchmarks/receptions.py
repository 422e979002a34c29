"""Fit the constants in `xt_assets/stages/actions/receptions.py`: `python -m benchmarks.receptions STATSBOMB_HOME`.

StatsBomb records where each pass was received. The matches that Wyscout also has are left out, so that they can judge.
"""

import sys
from pathlib import Path

import numpy as np
import polars as pl

from xt_assets.stages.actions.carries import SHORTEST_CARRY, recover_carries
from xt_assets.stages.actions.receptions import headings, received_passes
from xt_resources.storage.home import Home
from xt_resources.tables.matches import EVENTS

HELD_FROM_WYSCOUT = ("2016", "2017-18", "2018")


def _received(home: Home) -> pl.DataFrame:
    seasons = (
        home.lake.read(EVENTS, each).filter(pl.col("type") != "carry")
        for each in home.lake.partitions(EVENTS)
        if each.season not in HELD_FROM_WYSCOUT
    )
    passes = pl.concat(received_passes(each, recover_carries(each, shortest=0)) for each in seasons)
    return passes.drop_nulls(["start_x", "end_x"])


def fit(passes: pl.DataFrame) -> tuple[dict[str, float], float]:
    """Fit the speeds by least squares, and then the stretch that gives as many carries as there were."""
    acts_at, received = (passes.select(f"{at}_x", f"{at}_y").to_numpy().T for at in ("next", "end"))
    runs = acts_at - received
    hidden = passes.with_columns(end_x="next_x", end_y="next_y")
    ways = np.array([hidden.select(x=x, y=y).to_numpy().T.ravel() for x, y in headings().values()]).T
    speeds = np.linalg.lstsq(ways, runs.ravel())[0]
    too_short = (np.hypot(*runs) < SHORTEST_CARRY).mean()
    stretch = SHORTEST_CARRY / float(np.quantile(np.hypot(*(ways @ speeds).reshape(runs.shape)), too_short))
    return dict(zip(headings(), speeds.round(2).tolist(), strict=True)), round(stretch, 2)


if __name__ == "__main__":
    received = _received(Home(Path(sys.argv[1])))
    print(f"# {received.height:,} passes of {received['match_id'].n_unique()} matches")
    print("SPEEDS = {}\nSTRETCH = {}".format(*fit(received)))
