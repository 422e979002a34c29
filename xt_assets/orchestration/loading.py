"""Loading the lake's published tables into a database. Only files that changed are loaded again."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import duckdb
import polars as pl

from xt_assets.orchestration.dbt_project import project_digest
from xt_assets.orchestration.freshness import WHOLE, Freshness
from xt_resources.code_version import code_version, digest, digest_files
from xt_resources.competitions import Partition
from xt_resources.frames import empty
from xt_resources.quiet import hide_progress_bar
from xt_resources.sql import OFFLINE
from xt_resources.storage.lake import own_table
from xt_resources.storage.versions import FILE, Versions
from xt_resources.tables import all_tables, extensions, parts, published_columns
from xt_resources.tables.schema import Scope, Table


def published_tables() -> list[Table]:
    return [table for table in all_tables() if table.published]


def lake_tables(table: Table) -> list[Table]:
    """All that go into a published table."""
    return [*parts(table), *extensions(table)]


def _slices(lake: Freshness, table: Table) -> dict[str, list[str]]:
    """The digests behind each slice of a table that is replaced as one: a league-season, or else all of it."""
    slices: dict[str, list[str]] = {}
    for source in lake_tables(table):
        for partition, stamp in lake.files(source).items():
            slices.setdefault(str(partition) if table.scope is Scope.SEASON else "", []).append(stamp.digest)
    return slices


def database_version() -> str:
    """Of the tables' declarations, the dbt project and the code that loads them."""
    declared = [(table, published_columns(table)) for table in published_tables()]
    return digest(declared, project_digest(), code_version(__name__))


def contents(lake: Freshness) -> dict[str, Any]:
    """What a database made from the lake as it stands would hold."""
    own_file = lake.home.settings.assets.path(lake.home.root)
    own = {
        table.name: stamp.digest
        for table in lake.home.lake.own_tables()
        if (stamp := lake.stamp(table, WHOLE))
    }
    return {
        "layout": digest(database_version(), own_file and digest_files([own_file]), list(own)),
        "tables": {table.name: _slices(lake, table) for table in published_tables()},
        "own": own,
        "inputs": lake.inputs_version(),
    }


def is_published(lake: Freshness) -> bool:
    return Versions(lake.home).contents() == contents(lake)


def _quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _definition(table: Table) -> str:
    name, columns = f"{table.schema}.{table.name}", published_columns(table)
    fields = ", ".join(f'"{c.name}" {c.type}{"" if c.nullable else " not null"}' for c in columns)
    comments = (f'comment on column {name}."{c.name}" is {_quoted(c.description)}' for c in columns)
    return ";".join(
        [
            f"create table {name} ({fields})",
            f"comment on table {name} is {_quoted(table.description)}",
            *comments,
        ]
    )


def _read(lake: Freshness, table: Table, partition: Partition) -> pl.DataFrame:
    """Reading against the stamps is what makes sure that all the files belong together."""
    if partition not in lake.expected(table) or not (stamp := lake.stamp(table, partition)):
        return empty(table)
    return lake.home.lake.read(table, partition, [*table.scope.value, *table.names], expect=stamp)


def published_rows(lake: Freshness, table: Table, partition: Partition) -> pl.DataFrame:
    """One file's rows, with the columns that later steps add to them."""
    rows = _read(lake, table, partition)
    for extension in extensions(table):
        more = _read(lake, extension, partition).select(extension.names)
        if more.select(table.key).equals(rows.select(table.key)):  # Much quicker than joining.
            rows = rows.hstack(more.drop(table.key))
        else:
            rows = rows.join(more, on=table.key, how="left", maintain_order="left")
    return rows


def _insert(connection: duckdb.DuckDBPyConnection, lake: Freshness, table: Table, within: Partition) -> None:
    for part in parts(table):
        for partition in lake.files(part):
            if within in (WHOLE, partition):
                rows = published_rows(lake, part, partition).select(c.name for c in published_columns(table))
                connection.register("lake_rows", rows.to_arrow())
                connection.execute(f"insert into {table.schema}.{table.name} from lake_rows")


def _load_own(connection: duckdb.DuckDBPyConnection, lake: Freshness, described: Mapping[str, str]) -> None:
    for name, description in described.items():
        rows = lake.home.lake.read(own_table(name), WHOLE, expect=lake.stamp(own_table(name), WHOLE))
        connection.register("lake_rows", rows.to_arrow())
        connection.execute(f'create or replace table main."{name}" as from lake_rows')
        connection.execute(f'comment on table main."{name}" is {_quoted(description)}')


def load(lake: Freshness, folder: Path, own: Mapping[str, str]) -> None:
    """Make `xt.duckdb` in the folder, from a copy of the current one if that is still as it was published.

    `own` describes the tables of the user's own assets, by name.
    """
    versions, wanted = Versions(lake.home), contents(lake)
    before = versions.copy_current(folder, wanted["layout"]).get("tables", {})
    with duckdb.connect(folder / FILE, config=OFFLINE) as connection:
        hide_progress_bar(connection)
        connection.execute("create schema if not exists staging")
        if not before:  # In one transaction, or each column's comment would wait for the disk.
            connection.execute(f"begin; {';'.join(map(_definition, published_tables()))}; commit")
        # dbt's tests look at these slices alone; the others passed when they were loaded.
        connection.execute(
            "create or replace table staging.loaded (name text, league text, season text, key text[])"
        )
        connection.execute(
            "comment on table staging.loaded is 'A slice of a table that the last build loaded.'"
        )
        loaded = []
        for table in published_tables():
            old, new = before.get(table.name, {}), wanted["tables"][table.name]
            for name in sorted(name for name in {*old, *new} if old.get(name) != new.get(name)):
                partition = Partition(*name.split())
                if name in old:
                    where = f"league = {_quoted(partition.league)} and season = {_quoted(partition.season)}"
                    connection.execute(
                        f"delete from {table.schema}.{table.name} where {where if name else 'true'}"
                    )
                _insert(connection, lake, table, partition)
                loaded.append((f"{table.schema}.{table.name}", *partition, [*table.scope.value, *table.key]))
        _load_own(connection, lake, own)
        if loaded:
            connection.register("slices", pl.DataFrame(loaded, orient="row").to_arrow())
            connection.execute("insert into staging.loaded from slices")
