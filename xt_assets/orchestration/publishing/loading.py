"""Loading the lake's published tables into a database. Only files that changed are loaded again."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import duckdb
import polars as pl

from xt_assets.orchestration.publishing.contents import published_tables, slices
from xt_assets.orchestration.publishing.empty_database import SETTINGS, STAGING, quoted, start_afresh
from xt_assets.orchestration.publishing.own_facts import add_own_facts, drop_own_facts
from xt_assets.orchestration.state.freshness import WHOLE, Freshness
from xt_assets.questions.database import Database
from xt_resources.competitions import Partition
from xt_resources.frames import empty
from xt_resources.quiet import hide_progress_bar
from xt_resources.storage.lake import Stamp, own_table
from xt_resources.storage.versions import FILE
from xt_resources.tables import extensions, parts, published_columns
from xt_resources.tables.estimates import PLAYER_ESTIMATES
from xt_resources.tables.players import LISTED_BIRTHS, PLAYER_FACTS, PLAYERS
from xt_resources.tables.ratings import METRICS
from xt_resources.tables.schema import Scope, Table

# A table that is held once for the home, and whose key begins with one of these, is replaced a value at a time.
_SLICED_BY = ("season", "matrix_id")
# Every insert has its price, so small files go in together, up to about so many values.
_BATCH = 5_000_000
_ROW_GROUP = 122_880  # DuckDB packs so many rows together.


def _read(lake: Freshness, table: Table, partition: Partition) -> pl.DataFrame:
    """Read a file and check it against its stamp, which makes sure that all the files belong together."""
    if partition not in lake.expected(table) or not (stamp := lake.stamp(table, partition)):
        return empty(table)
    return lake.home.lake.read(table, partition, [*table.scope.value, *table.names], expect=stamp)


def published_rows(lake: Freshness, table: Table, partition: Partition) -> pl.DataFrame:
    """Read one file's rows, with the columns that later steps add to them."""
    rows = _read(lake, table, partition)
    for extension in extensions(table):
        more = _read(lake, extension, partition).select(extension.names)
        if more.select(table.key).equals(rows.select(table.key)):  # Much quicker than joining.
            rows = rows.hstack(more.drop(table.key))
        else:
            rows = rows.join(more, on=table.key, how="left", maintain_order="left")
    return rows


def _batches(lake: Freshness, table: Table, partitions: Iterable[Partition]) -> Iterator[list[Partition]]:
    batch: list[Partition] = []
    rows, most = 0, _BATCH / len(published_columns(table))
    for partition in partitions:
        more = sum(stamp.rows for part in parts(table) for stamp in _files(lake, part, [partition]).values())
        if batch and rows + more > most:
            yield batch
            batch, rows = [], 0
        batch.append(partition)
        rows += more
    if batch:
        yield batch


def _files(lake: Freshness, part: Table, within: Collection[Partition]) -> dict[Partition, Stamp]:
    return {each: stamp for each, stamp in lake.files(part).items() if WHOLE in within or each in within}


def _names(table: Table) -> list[str]:
    return [column.name for column in published_columns(table)]


def _rows(lake: Freshness, table: Table, within: Collection[Partition]) -> Iterator[pl.DataFrame]:
    for part in parts(table):
        for partition, stamp in _files(lake, part, within).items():
            if stamp.rows:
                yield published_rows(lake, part, partition).select(_names(table))


def _picking(partitions: Iterable[Partition]) -> str:
    return " or ".join(
        f"(league = {quoted(each.league)} and season = {quoted(each.season)})" if each.season else "true"
        for each in partitions
    )


def _insert_by_halves(connection: duckdb.DuckDBPyConnection, name: str, frame: pl.DataFrame) -> None:
    """Insert two halves at once, since an insert uses one core. They are committed in turn, to keep the order."""
    rows = frame.to_arrow(compat_level=pl.CompatLevel.newest())
    if not (middle := round(len(rows) / 2 / _ROW_GROUP) * _ROW_GROUP):
        connection.from_arrow(rows).insert_into(name)
        return

    def insert(cursor: duckdb.DuckDBPyConnection, half: Any) -> None:
        hide_progress_bar(cursor)
        cursor.begin().from_arrow(half).insert_into(name)

    with connection.cursor() as first, connection.cursor() as second, ThreadPoolExecutor(2) as threads:
        list(threads.map(insert, (first, second), (rows[:middle], rows[middle:])))
        first.commit()
        second.commit()


@dataclass
class _Changes:
    """The slices that dbt must test, and the seasons whose marts it must redo."""

    loaded: list[tuple[str, str, str, list[str], str]] = field(default_factory=list)
    seasons: set[str] = field(default_factory=set)

    def note(self, table: Table, partitions: Iterable[Partition], batch: str) -> None:
        key = [*table.scope.value, *table.key]
        self.loaded.extend([(f"{table.schema}.{table.name}", *each, key, batch) for each in partitions])

    def tell_dbt(self, connection: duckdb.DuckDBPyConnection) -> None:
        if self.loaded:
            _insert_by_halves(connection, "staging.loaded", pl.DataFrame(sorted(self.loaded), orient="row"))
        seasons = pl.DataFrame({"season": sorted(self.seasons - {""})}, {"season": pl.String})
        _insert_by_halves(connection, "staging.changed_seasons", seasons)


@dataclass
class _Loader:
    connection: duckdb.DuckDBPyConnection
    lake: Freshness
    changes: _Changes

    def _insert(self, name: str, frames: Iterable[pl.DataFrame]) -> None:
        if frames := list(frames):
            _insert_by_halves(self.connection, name, pl.concat(frames))

    def replace(self, table: Table, old: Mapping[str, list[str]], new: Mapping[str, list[str]]) -> None:
        """Replace the slices of a table whose digests differ between `old` and `new`."""
        name = f"{table.schema}.{table.name}"
        changed = [
            Partition(*each.split()) for each in sorted({*old, *new}) if old.get(each) != new.get(each)
        ]
        if table.scope is Scope.HOME and table.key[0] in _SLICED_BY:
            self._replace_by_value(table)
            return
        for batch in _batches(self.lake, table, changed):
            if old:
                self.connection.execute(f"delete from {name} where {_picking(batch)}")
            self._insert(name, _rows(self.lake, table, batch))
            self.changes.note(table, batch, _picking(batch))
            self.changes.seasons.update(each.season for each in batch)

    def _replace_by_value(self, table: Table) -> None:
        name, column, lake = f"{table.schema}.{table.name}", table.key[0], self.lake
        old = self.connection.sql(f"from staging.slices where name = '{name}'").pl()
        self.connection.execute(f"delete from staging.slices where name = '{name}'")
        files = {
            f"{part.name} {partition} {stamp.digest}": (part, partition)
            for part in parts(table)
            for partition, stamp in lake.files(part).items()
        }
        found = [old.filter(pl.col("file").is_in(list(files)))]
        for file in files.keys() - set(old["file"]):
            rows = published_rows(lake, *files[file])
            digests = rows.select(value=column, digest=rows.hash_rows()).group_by("value").sum()
            found.append(digests.select(pl.lit(name).alias("name"), pl.lit(file).alias("file"), pl.all()))
        new = pl.concat(found)
        self._insert("staging.slices", [new])
        before, after = (
            set(each.group_by("value").agg(pl.col("digest").sum()).rows()) for each in (old, new)
        )
        if not (changed := sorted({value for value, _ in before ^ after})):
            return
        picked = f"{column} in ({', '.join(map(quoted, changed))})"
        self.connection.execute(f"delete from {name} where {picked}")
        holding = set(new.filter(pl.col("value").is_in(changed))["file"])
        changed_rows = (
            published_rows(lake, *place).filter(pl.col(column).is_in(changed)).select(_names(table))
            for file, place in files.items()
            if file in holding
        )
        self._insert(name, changed_rows)
        self.changes.note(table, [WHOLE], picked)
        if table is PLAYER_ESTIMATES:
            self.changes.seasons.update(changed)


def _load_tables(
    connection: duckdb.DuckDBPyConnection,
    lake: Freshness,
    before: Mapping[str, Any],
    stale: Mapping[Table, Mapping[str, list[str]]],
) -> _Changes:
    """Load two tables at a time, since most are too small to keep two cores busy. `stale` has their new slices."""
    changes = _Changes()

    def load_table(table: Table, cursor: duckdb.DuckDBPyConnection) -> None:
        with cursor:
            hide_progress_bar(cursor)
            _Loader(cursor, lake, changes).replace(table, before.get(table.name, {}), stale[table])

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(load_table, stale, [connection.cursor() for _ in stale]))
    return changes


def _load_own(connection: duckdb.DuckDBPyConnection, lake: Freshness, described: Mapping[str, str]) -> None:
    for name, description in described.items():
        rows = lake.home.lake.read(own_table(name), WHOLE, expect=lake.stamp(own_table(name), WHOLE))
        connection.register("lake_rows", rows.to_arrow())
        connection.execute(f'create or replace table main."{name}" as from lake_rows')
        connection.execute(f'comment on table main."{name}" is {quoted(description)}')


def load(
    lake: Freshness,
    folder: Path,
    held: Mapping[str, Any],
    own: Mapping[str, str],
    *,
    every_season: bool = False,
) -> bool:
    """Bring the folder's `xt.duckdb` up to date. `held` is its `contents`, or nothing to start afresh.

    `own` describes the tables of the user's own assets, by name. With `every_season`, dbt redoes all its marts.
    Returns whether a match was deleted, whose bytes DuckDB then leaves in the file.
    """
    if not (before := held.get("tables", {})):
        start_afresh(folder)
    stale = {
        table: now
        for table in published_tables()
        if (now := slices(lake, table)) != before.get(table.name, {})
    }
    with duckdb.connect(folder / FILE, config=SETTINGS) as connection:
        hide_progress_bar(connection)
        connection.execute(f"begin; {STAGING}; commit")
        matches = Database(connection).match_keys()
        has_new_facts = PLAYERS in stale or PLAYER_FACTS in stale
        if has_new_facts:
            drop_own_facts(connection)
        changes = _load_tables(connection, lake, before, stale)
        if has_new_facts:
            add_own_facts(connection)
        if every_season or METRICS in stale or LISTED_BIRTHS in stale:
            changes.seasons.update(each.season for each in lake.seasons)
        changes.tell_dbt(connection)
        _load_own(connection, lake, own)
        return bool(matches - Database(connection).match_keys())
