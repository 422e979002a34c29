"""Looking at what a home holds, and changing it."""

from contextlib import closing

import duckdb
import polars as pl
from polars.testing import assert_frame_equal

from xt_assets.orchestration.computing.threads import compute
from xt_assets.orchestration.publishing.contents import contents
from xt_assets.orchestration.publishing.dbt_project import start_dbt
from xt_assets.orchestration.publishing.loading import load
from xt_assets.orchestration.state.freshness import Freshness
from xt_assets.orchestration.state.graph import all_steps
from xt_resources.storage.home import Home
from xt_resources.storage.versions import Versions


def configure(home, text):
    with (home / "xt.toml").open("a") as settings:
        settings.write(f"\n{text}\n")


def update_lake(home):
    """Bring the lake up to date without Dagster or dbt. Returns the lake, and the partitions of each step that ran."""
    lake, ran = Freshness(Home(home)), {}
    for step in all_steps():
        for outcome in compute(
            lake, step, [each for each in lake.due(step) if not lake.is_fresh(step, each)]
        ):
            if outcome.error and not step.reads_raw:
                raise outcome.error
            if not outcome.error:
                ran.setdefault(step.name, []).append(str(outcome.partition))
    return lake, ran


def publish_anew(home):
    """Make the database from the lake alone, without Dagster."""
    lake, versions = Freshness(Home(home)), Versions(Home(home))
    with versions.draft() as folder, closing(start_dbt(folder)) as dbt:
        load(lake, folder, {}, {})
        dbt.build_marts()
        versions.publish(folder, contents(lake))


def lake_files(home):
    return {
        str(file.relative_to(home / "lake")): file.stat().st_mtime_ns
        for file in home.glob("lake/**/*.parquet")
    }


def tables(home):
    with duckdb.connect(home / "xt.duckdb", read_only=True) as connection:
        names = connection.sql("select table_name from duckdb_tables() where schema_name = 'main'").fetchall()
        return {name: connection.sql(f"from {name}").pl() for (name,) in names}


def assert_same_tables(found, expected):
    assert found.keys() == expected.keys()
    for name in expected:
        order = expected[name].select(pl.exclude(pl.Float64)).columns
        first, second = (each[name].sort(order) for each in (found, expected))
        assert_frame_equal(first, second, rel_tol=0, abs_tol=1e-9)


def forget_scores(home):
    """So that a change of training set is not followed by a slow evaluation."""
    for step in all_steps():
        for table in step.writes if step.evaluation else ():
            for partition in Home(home).lake.partitions(table):
                Home(home).lake.remove(table, partition)
