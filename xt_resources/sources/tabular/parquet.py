"""A Parquet file as text, with lists and structs as JSON, so that it is read as a CSV file is."""

import io
from collections.abc import Iterator
from contextlib import contextmanager

import polars as pl

from xt_resources.errors import XtError
from xt_resources.sources.incoming import MB, Incoming

MAX_FILE_BYTES = 500 * MB
MAX_UNPACKED_BYTES = 8_000 * MB
MAX_COLUMN_BYTES = 800 * MB
MAX_BATCH_LETTERS = 200 * MB
_BYTES_A_VALUE = 16
_SLICE_BYTES = 150 * MB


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


class ParquetTable:
    def __init__(self, file: Incoming) -> None:
        import pyarrow.parquet

        self._content = file.read(MAX_FILE_BYTES)
        with _explained():
            self._about = pyarrow.parquet.read_metadata(io.BytesIO(self._content))
            self.header = list(pl.read_parquet_schema(self._content))
        self.rows: int = self._about.num_rows

    def _slices(self) -> Iterator[pl.DataFrame]:
        """pandas saves a season as one block, which is read a part at a time."""
        groups = map(self._about.row_group, range(self._about.num_row_groups))
        columns = [column for group in groups for column in map(group.column, range(group.num_columns))]
        sizes = [
            max(column.total_uncompressed_size, column.num_values * _BYTES_A_VALUE) for column in columns
        ]
        if max(sizes, default=0) > MAX_COLUMN_BYTES or sum(sizes) > MAX_UNPACKED_BYTES:
            raise XtError(
                f"it unpacks to over {MAX_UNPACKED_BYTES // MB:,} MB, or a column to over "
                f"{MAX_COLUMN_BYTES // MB} MB; save a season to a file"
            )
        step = 1 + self.rows * _SLICE_BYTES // (sum(sizes) + 1)
        for start in range(0, self.rows, step):
            yield pl.scan_parquet(self._content).slice(start, step).collect()

    def text(self, rows_a_batch: int) -> Iterator[pl.DataFrame]:
        with _explained():
            for batch in (batch for part in self._slices() for batch in part.iter_slices(rows_a_batch)):
                if sum(map(_letters, batch)) > MAX_BATCH_LETTERS:
                    raise XtError("its cells hold far more text than events do")
                yield batch.select(map(_as_text, range(batch.width), batch.dtypes))
