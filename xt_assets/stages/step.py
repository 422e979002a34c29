"""How a stage declares a step: what it reads, what it writes, and the function between."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import polars as pl

from xt_resources.competitions import Partition
from xt_resources.frames import empty
from xt_resources.settings import Settings
from xt_resources.storage.home import Home
from xt_resources.storage.lake import File, Stamp, encode
from xt_resources.tables.schema import Scope, Table

# A frame for each table written, in order, or None to leave them all empty.
Output = pl.DataFrame | Sequence[pl.DataFrame] | None


@dataclass
class Inputs:
    """The files that one run of a step may read: exactly those in its fingerprint."""

    home: Home
    partition: Partition
    files: Mapping[str, Mapping[Partition, Stamp]]
    written: Table  # The first table that the step writes.
    notes: list[str] = field(default_factory=list)

    @property
    def settings(self) -> Settings:
        return self.home.settings

    def partitions(self, table: Table) -> list[Partition]:
        return list(self.files[table.name])

    def rows(self, table: Table) -> int:
        return sum(stamp.rows for stamp in self.files[table.name].values())

    def read(
        self, table: Table, columns: Sequence[str] | None = None, of: Partition | None = None
    ) -> pl.DataFrame:
        """All of the table that the step can see, or one partition of it. Empty if there is none.

        `columns` may name `league` and `season`.
        """
        frames = [
            self.home.lake.read(table, partition, columns, expect=stamp)
            for partition, stamp in self.files[table.name].items()
            if of in (None, partition)
        ]
        if frames:
            return pl.concat(frames)
        scope = {name: pl.lit("") for name in table.scope.value}
        return empty(table).with_columns(**scope).select(columns or table.names)

    def each(
        self, table: Table, columns: Sequence[str] | None = None
    ) -> Iterator[tuple[Partition, pl.DataFrame]]:
        """A partition at a time, so that memory does not grow with their number."""
        for partition in self.partitions(table):
            yield partition, self.read(table, columns, of=partition)

    def note(self, message: str) -> None:
        """Tell the user something about the result. Builds repeat it for as long as the result stands."""
        self.notes.append(message)


@dataclass(frozen=True, eq=False)
class Step:
    """Runs once for each file of its tables' scope, and is skipped while its fingerprint holds.

    A step held by season or league runs only where one of its partitioned inputs has a file.
    """

    compute: Callable[[Inputs], Output]
    writes: tuple[Table, ...]
    # Every file of these that overlaps the step's own partition.
    reads: tuple[Table, ...] = ()
    # Only the training seasons' files of these.
    trains_on: tuple[Table, ...] = ()
    # Whatever else the result depends on, such as a section of the settings. Its repr is fingerprinted.
    depends_on: Callable[[Home], object] | None = None
    # For a cheap step that looks outside the lake: it is up to date while it gives the same rows.
    volatile: bool = False
    # Marks the step that lists this kind of source's part of `raw/`. It gives the source's name, if it is in use.
    lists: Callable[[Home], str | None] | None = None
    # Marks a step that parses `raw/`. Its source's code is fingerprinted too, and if it fails for one
    # league-season, that keeps its last good files while the others go on.
    reads_raw: bool = False
    # Off until `xt evaluate` first runs it, and kept up to date from then on.
    evaluation: bool = False
    # What the Dagster UI shows beside the first table written: numbers, or Markdown. It can read the outputs.
    describe: Callable[[Inputs], Mapping[str, str | float]] | None = None
    described: Table | None = None  # Another of its tables to show that beside.
    # Asset checks on the first table written. Each can read the outputs, and returns what it finds wrong.
    checks: tuple[Callable[[Inputs], Sequence[str]], ...] = ()

    def run(self, inputs: Inputs) -> Sequence[pl.DataFrame]:
        """A frame for each table written."""
        output = self.compute(inputs)
        if output is None:
            return [empty(table) for table in self.writes]
        return [output] if isinstance(output, pl.DataFrame) else output

    def encode(self, inputs: Inputs, frames: Sequence[pl.DataFrame], fingerprint: str) -> list[File]:
        notes = {self.writes[0]: inputs.notes}
        return [
            encode(table, inputs.partition, frame, fingerprint, notes.get(table, ()))
            for table, frame in zip(self.writes, frames, strict=True)
        ]

    @property
    def name(self) -> str:
        return self.compute.__name__

    @property
    def stage(self) -> str:
        return self.compute.__module__.split(".")[2]

    @property
    def scope(self) -> Scope:
        return self.writes[0].scope


def step(*writes: Table, **declaration: Any) -> Callable[[Callable[[Inputs], Output]], Step]:
    """Declare a step in a stage's `assets.py`, where the pipeline finds it. See `Step` for the options."""
    return lambda compute: Step(compute, writes, **declaration)
