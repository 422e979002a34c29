"""A Parquet file as text, with lists and structs as JSON, so that it is read as a CSV file is."""

import io
from collections.abc import Iterator
from contextlib import contextmanager

import polars as pl

from xt_resources.errors import XtError
from xt_resources.sources.incoming import MB, Incoming

MAX_FILE_BYTES = 300 * MB
MAX_UNPACKED_BYTES = 1_200 * MB
MAX_BATCH_LETTERS = 200 * MB
_BYTES_A_VALUE = {"BOOLEAN": 0.25, "BYTE_ARRAY": 16}


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, ValueError, OSError) as error:
        raise XtError(
            "it is a Parquet file that is damaged or cut off, or has columns that are not data"
        ) from error


def _letters(column: pl.Series) -> int:
    """One long text that is repeated takes no room until it is written out."""
    if isinstance(column.dtype, pl.Struct):
        return sum(map(_letters, column.struct.unnest()))
    if isinstance(column.dtype, pl.List | pl.Array):
        return _letters(column.explode())
    if column.dtype in (pl.String, pl.Categorical, pl.Enum):
        return int(column.cast(pl.String).str.len_bytes().cast(pl.Int64).sum())
    return int(column.bin.size().cast(pl.Int64).sum()) if column.dtype == pl.Binary else 0


def _as_text(at: int, kind: pl.DataType) -> pl.Expr:
    column = pl.nth(at)
    if kind.is_nested():
        text = pl.struct(v=column).struct.json_encode().str.strip_prefix('{"v":').str.strip_suffix("}")
    elif kind == pl.Duration:
        text = pl.format("0:00:{}", column.dt.total_milliseconds() / 1000)
    else:
        text = column.cast(pl.String)
    return text.alias(str(at))


class Table:
    def __init__(self, file: Incoming) -> None:
        import pyarrow.parquet

        self._content = file.read(MAX_FILE_BYTES)
        with _explained():
            self._about = pyarrow.parquet.read_metadata(io.BytesIO(self._content))
            self.header = list(pl.read_parquet_schema(self._content))
        self.rows: int = self._about.num_rows

    def text(self, rows_a_batch: int) -> Iterator[pl.DataFrame]:
        groups = map(self._about.row_group, range(self._about.num_row_groups))
        unpacked = sum(
            max(
                column.total_uncompressed_size,
                column.num_values * _BYTES_A_VALUE.get(column.physical_type, 8),
            )
            for group in groups
            for column in map(group.column, range(group.num_columns))
        )
        if unpacked > MAX_UNPACKED_BYTES:
            raise XtError(f"it unpacks to over {MAX_UNPACKED_BYTES // MB:,} MB; save a season to a file")
        with _explained():
            for batch in pl.read_parquet(self._content).iter_slices(rows_a_batch):
                if sum(map(_letters, batch)) > MAX_BATCH_LETTERS:
                    raise XtError("its cells hold far more text than events do")
                yield batch.select(map(_as_text, range(batch.width), batch.dtypes))
