"""Our work and the bare parse, start-up aside. Each runs in a process of its own and prints its CPU seconds."""

import json
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
import scipy.sparse  # noqa: F401
import xgboost  # noqa: F401

from xt_assets.orchestration.computing.threads import compute
from xt_assets.orchestration.state.freshness import Freshness
from xt_assets.orchestration.state.graph import all_steps, needs, writer
from xt_resources.competitions import Partition
from xt_resources.storage.home import Home
from xt_resources.tables import all_tables

SECONDS: Counter[str] = Counter()


@contextmanager
def timed(stage: str) -> Iterator[None]:
    began = time.process_time()
    yield
    SECONDS[stage] += time.process_time() - began


def duckdb_scan(*files: str) -> None:
    columns = {
        **dict.fromkeys(("matchId", "teamId", "playerId", "eventId"), "BIGINT"),
        **dict.fromkeys(("matchPeriod", "subEventName"), "VARCHAR"),
        "eventSec": "DOUBLE",
        "tags": "STRUCT(id INTEGER)[]",
        "positions": "STRUCT(x INTEGER, y INTEGER)[]",
    }
    for file in files:
        with timed("scan"):
            duckdb.execute(
                "select count(columns(*)) from read_json($file, columns = $c)", {"file": file, "c": columns}
            ).fetchall()


def lake_up_to(folder: str, name: str, *season: str) -> None:
    """The pipeline's own steps, with their Parquet files."""
    lake = Freshness(Home(Path(folder)))
    (table,) = (table for table in all_tables() if table.name == name)
    steps = [writer(table)]
    for step in steps:
        steps += map(writer, needs(step))
    with timed(name):
        for step in (step for step in all_steps() if step in steps):
            due = [each for each in lake.due(step) if not season or each == Partition(*season)]
            assert not any(outcome.error for outcome in compute(lake, step, due))


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
    print(
        json.dumps(
            {
                stage: round(seconds, 2)
                for stage, seconds in (SECONDS | Counter(total=SECONDS.total())).items()
            }
        )
    )
