"""Loading the lake's published tables into a database. Only files that changed are loaded again."""

from pathlib import Path
from typing import Any

import duckdb
import polars as pl
import xxhash

from xt_assets.orchestration.build import Build
from xt_assets.orchestration.code import code_digest
from xt_assets.orchestration.dbt_project import project_digest
from xt_resources.competitions import Partition
from xt_resources.frames import empty
from xt_resources.sql import OFFLINE
from xt_resources.storage.versions import FILE, Versions
from xt_resources.tables import all_tables, extensions, parts, published_columns
from xt_resources.tables.schema import Scope, Table


def published_tables() -> list[Table]:
    return [table for table in all_tables() if table.published]


def lake_tables(table: Table) -> list[Table]:
    """All that go into a published table."""
    return [*parts(table), *extensions(table)]


def _slices(build: Build, table: Table) -> dict[str, list[str]]:
    """The digests behind each slice of a table that is replaced as one: a league-season, or else all of it."""
    slices: dict[str, list[str]] = {}
    for source in lake_tables(table):
        for partition, stamp in sorted(build.files[source.name].items()):
            slices.setdefault(str(partition) if table.scope is Scope.SEASON else "", []).append(stamp.digest)
    return slices


def contents(build: Build) -> dict[str, Any]:
    """What a database made from this build holds. Everything in the build must be settled."""
    declared = [(table, published_columns(table)) for table in published_tables()]
    layout = repr([declared, project_digest(), code_digest(__name__)])
    return {
        "layout": xxhash.xxh3_128_hexdigest(layout.encode()),
        "tables": {table.name: _slices(build, table) for table in published_tables()},
    }


def is_published(build: Build) -> bool:
    return Versions(build.home).contents() == contents(build)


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


def _rows(build: Build, table: Table, partition: Partition) -> pl.DataFrame:
    """Reading against the stamps is what makes sure that all the files belong together."""
    stamp = build.files[table.name].get(partition)
    if stamp is None:
        return empty(table)
    return build.home.lake.read(table, partition, [*table.scope.value, *table.names], expect=stamp)


def _insert(connection: duckdb.DuckDBPyConnection, build: Build, table: Table, within: Partition) -> None:
    for part in parts(table):
        for partition in build.partitions(part.scope, within):
            if partition not in build.files[part.name]:
                continue
            rows = _rows(build, part, partition)
            for extension in extensions(table):
                more = _rows(build, extension, partition).select(extension.names)
                rows = rows.join(more, on=table.key, how="left", maintain_order="left")
            connection.register("lake_rows", rows.select(c.name for c in published_columns(table)).to_arrow())
            connection.execute(f"insert into {table.schema}.{table.name} from lake_rows")


def load(build: Build, folder: Path) -> None:
    """Make `xt.duckdb` in the folder, from a copy of the current one if that is still as it was published."""
    versions, wanted = Versions(build.home), contents(build)
    before = versions.copy_current(folder, wanted["layout"]).get("tables", {})
    with duckdb.connect(folder / FILE, config=OFFLINE) as connection:
        connection.execute("set enable_progress_bar = false; create schema if not exists staging")
        # dbt's tests look at these slices alone; the others passed when they were loaded.
        connection.execute(
            "create or replace table staging.loaded (name text, league text, season text, key text[])"
        )
        connection.execute(
            "comment on table staging.loaded is 'A slice of a table that the last build loaded.'"
        )
        loaded = []
        for table in published_tables():
            if not before:
                connection.execute(_definition(table))
            old, new = before.get(table.name, {}), wanted["tables"][table.name]
            for name in sorted(name for name in {*old, *new} if old.get(name) != new.get(name)):
                partition = Partition(*name.split())
                if name in old:
                    where = f"league = {_quoted(partition.league)} and season = {_quoted(partition.season)}"
                    connection.execute(
                        f"delete from {table.schema}.{table.name} where {where if name else 'true'}"
                    )
                _insert(connection, build, table, partition)
                loaded.append((f"{table.schema}.{table.name}", *partition, [*table.scope.value, *table.key]))
        if loaded:
            connection.register("slices", pl.DataFrame(loaded, orient="row").to_arrow())
            connection.execute("insert into staging.loaded from slices")
