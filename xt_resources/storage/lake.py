"""`lake/`: a Parquet file for each table and partition, which carries its own fingerprint."""

import io
import json
import shutil
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, NamedTuple

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import xxhash

from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.files import Location, children, delete, read_file, replace_file
from xt_resources.frames import conform
from xt_resources.storage.remembering import Remembered
from xt_resources.tables.schema import Scope, Table

if TYPE_CHECKING:
    from upath import UPath

_USUAL_FOOTER = 65_536  # Bytes. Few are longer.
_OWN = "own"
_CACHES = (".parsed", ".register")


@dataclass(frozen=True)
class Stamp:
    """Kept in the file's footer, so that the two cannot part."""

    fingerprint: str  # Of the inputs, settings and code that made the file.
    digest: str  # Of the bytes before the footer: tells later steps of a change, and shows damage.
    rows: int
    notes: tuple[str, ...] = ()  # What the user should be told about the file.


def _digest(content: bytes | memoryview) -> str:
    return xxhash.xxh3_128_hexdigest(content)


def _footer_size(content: bytes) -> int:
    return 8 + int.from_bytes(content[-8:-4], "little")


def _body(content: bytes) -> memoryview:
    return memoryview(content)[: -_footer_size(content)]


def _remote_footer(file: "UPath") -> pq.FileMetaData:
    """Fetch the end of a file, which takes one request where opening it would take two."""
    end = file.fs.cat_file(file.path, start=-_USUAL_FOOTER)
    if (size := _footer_size(end)) > len(end):
        end = file.fs.cat_file(file.path, start=-size)
    return pq.read_metadata(pa.BufferReader(end))


def _stamp(footer: pq.FileMetaData) -> Stamp:
    fields = json.loads(footer.metadata[b"xt"])
    return Stamp(**fields | {"notes": tuple(fields["notes"])})


@Remembered
def _stamp_if_whole(file: Path) -> Stamp | None:
    content = file.read_bytes()
    stamp = _stamp(pq.read_metadata(pa.BufferReader(content)))
    return stamp if stamp.digest == _digest(_body(content)) else None


def _names(folder: Location) -> list[str]:
    return [file.stem for file in children(folder) if file.suffix == ".parquet"]


def own_table(name: str) -> Table:
    return Table(f"{_OWN}/{name}", "", (), (), Scope.HOME)


class File(NamedTuple):
    stamp: Stamp
    content: memoryview


def encode(
    table: Table, partition: Partition, frame: pl.DataFrame, fingerprint: str, notes: Sequence[str] = ()
) -> File:
    """Checks the frame against its table's columns, if it declares any."""
    scope = {name: pl.lit(value) for name, value in zip(table.scope.value, partition, strict=False)}
    rows = (conform(table, frame) if table.columns else frame).rechunk().with_columns(**scope).to_arrow()
    texts = [field.name for field in rows.schema if pa.types.is_large_string(field.type)]
    buffer = io.BytesIO()
    with pq.ParquetWriter(
        buffer, rows.schema, compression="lz4", use_dictionary=texts, write_statistics=False
    ) as writer:
        writer.write_table(rows)
        stamp = Stamp(fingerprint, _digest(buffer.getvalue()), rows.num_rows, tuple(notes))
        writer.add_key_value_metadata({"xt": json.dumps(asdict(stamp))})
    return File(stamp, buffer.getbuffer())


@dataclass(frozen=True)
class Lake:
    root: Location

    def path(self, table: Table, partition: Partition) -> Location:
        *folders, name = (table.name, *filter(None, table.scope.narrow(partition)))
        return self.root.joinpath(*folders, f"{name}.parquet")

    def partitions(self, table: Table) -> list[Partition]:
        """The partitions that have a file."""
        if table.scope is Scope.HOME:
            return [Partition()] if self.path(table, Partition()).exists() else []
        folder = self.root / table.name
        if table.scope is Scope.LEAGUE:
            return list(map(Partition, _names(folder)))
        return [Partition(league.name, season) for league in children(folder) for season in _names(league)]

    def every_file(self, tables: Iterable[Table]) -> Iterator[tuple[Table, Partition]]:
        """As `partitions` for each, from one listing."""
        named = {table.name: table for table in tables}
        for file in list(self.root.rglob("*.parquet")):
            name, *place = (
                PurePath(str(file).removeprefix(str(self.root)).lstrip("/\\")).with_suffix("").parts
            )
            if name in named and len(place) == len(named[name].scope.value):
                yield named[name], Partition(*place)

    def own_tables(self) -> list[Table]:
        """Those that a user's own assets have written."""
        return list(map(own_table, _names(self.root / _OWN)))

    def stamp(self, table: Table, partition: Partition) -> Stamp | None:
        """None if the file is missing or damaged."""
        path = self.path(table, partition)
        try:
            if not isinstance(path, Path):
                return _stamp(_remote_footer(path))  # Object storage guards its own bytes.
            return _stamp_if_whole(path)
        except (OSError, ValueError, KeyError, TypeError, pa.ArrowException):
            return None

    def read(
        self,
        table: Table,
        partition: Partition,
        columns: Sequence[str] | None = None,
        *,
        expect: Stamp | None = None,
    ) -> pl.DataFrame:
        """With `expect`, the rows are certain to be those that the stamp describes."""
        content = read_file(self.path(table, partition))
        if expect and expect.digest != _digest(_body(content)):
            _stamp_if_whole.forget()
            raise XtError(f"{table.name} {partition} changed while it was being used. Run xt build again.")
        return pl.read_parquet(content, columns=list(columns or table.names) or None)

    def put(self, table: Table, partition: Partition, file: File) -> Stamp:
        replace_file(self.path(table, partition), file.content, durable=False)
        return file.stamp

    def write(self, table: Table, partition: Partition, frame: pl.DataFrame, fingerprint: str) -> Stamp:
        return self.put(table, partition, encode(table, partition, frame, fingerprint))

    def remove(self, table: Table, partition: Partition) -> None:
        """Unless someone else put the file there."""
        if self.stamp(table, partition):
            delete(self.path(table, partition))

    def forget_caches(self) -> None:
        """Delete what sources keep here to save reading their files again, so that no removed match stays in it."""
        for folder in (self.root / name for name in _CACHES):
            if isinstance(folder, Path):
                shutil.rmtree(folder, ignore_errors=True)
            elif folder.exists():
                folder.fs.rm(folder.path, recursive=True)
