"""A workbook's cells as text. Nothing is computed: a formula gives the value that was saved with it."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import Any

from xt_resources.errors import XtError
from xt_resources.sources.incoming import MB, Incoming

MAX_FILE_BYTES = 30 * MB
MAX_UNPACKED_BYTES = 200 * MB
MAX_UNPACKED_RATIO = 100  # Real workbooks shrink by a factor of 5 to 20.
MAX_SHEETS = 500
_NEVER_COMPUTED = re.compile(rb'(?<!t="str")><f>[^<]{0,9000}</f>(<v ?/>|<v></v>)?</c>')


def is_workbook(name: str, head: bytes) -> bool:
    return head.startswith(b"PK\x03\x04") and (name.lower().endswith((".xlsx", ".xlsm")) or b"xl/" in head)


@contextmanager
def _explained() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # About styles and charts, which are not read.
            yield
    except XtError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a broken workbook.
        if "Forbidden" in repr((error, error.__cause__)):
            raise XtError("its XML declares entities, which no spreadsheet program writes") from error
        raise XtError("it is a workbook that is damaged or cut off; save it again as xlsx or CSV") from error


def _as_text(value: Any) -> str:
    if isinstance(value, datetime) and value.year <= 1900:  # A time of over 24 hours.
        value -= datetime(1899, 12, 31)
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds(), 3), 60)
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}"
    return "" if value is None else str(value)


def sheets(file: Incoming) -> dict[str, Iterator[list[str]]]:
    """The rows of each sheet, from its first."""
    import openpyxl

    content = file.read(MAX_FILE_BYTES)

    def rows(name: str) -> Iterator[list[str]]:
        book[name].reset_dimensions()  # Some programs state them wrongly.
        cells = book[name].iter_rows(values_only=True)
        while True:
            with _explained():
                row = next(cells, None)
            if row is None:
                return
            yield list(map(_as_text, row))

    with _explained():
        archive = zipfile.ZipFile(io.BytesIO(content))
        unpacked = sum(part.file_size for part in archive.infolist())
        if unpacked > min(MAX_UNPACKED_BYTES, max(5 * MB, MAX_UNPACKED_RATIO * len(content))):
            raise XtError(
                f"it unpacks to over {MAX_UNPACKED_BYTES // MB} MB, or {MAX_UNPACKED_RATIO} times its size; "
                "save it as CSV"
            )
        # A formula that a program wrote has no value yet. It stays as text, or it would pass for an empty cell.
        parts = (archive.read(name) for name in archive.namelist() if name.startswith("xl/worksheets/"))
        has_values = not any(map(_NEVER_COMPUTED.search, parts))
        book = openpyxl.load_workbook(
            io.BytesIO(content), read_only=True, data_only=has_values, keep_links=False
        )
        if len(book.worksheets) > MAX_SHEETS:
            raise XtError(f"it has over {MAX_SHEETS} sheets")
        return {sheet.title: rows(sheet.title) for sheet in book.worksheets}
