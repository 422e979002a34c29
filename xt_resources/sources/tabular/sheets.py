"""A CSV, Parquet or xlsx file as rows of text, a batch at a time, so that a season needs little memory."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

import polars as pl

from xt_resources.errors import XtError
from xt_resources.sources.incoming import MB, Incoming
from xt_resources.sources.kinds import plain_head
from xt_resources.sources.tabular import csv_text, layouts, parquet, xlsx
from xt_resources.text import decode

MAX_ROWS = 3_000_000
MAX_COLUMNS = 1_000
HEADER_WITHIN = 50
ROW = "#row"  # A row's number, as a spreadsheet shows it.

_SEPARATORS = ",;\t|"
_BATCH_CELLS = 400_000
_BATCH_LETTERS = 20 * MB
_UNIT = re.compile(r"[-%]|\(\D*\)|\[\D*\]|m|s|min|sec|mm:ss|metres|meters|yards|seconds|minutes", re.I)
_TOTAL = re.compile(r"(grand )?totals?:?|sum", re.I)

# Takes a row, and says what a table with that header holds, or None if it is no header.
Recognise = Callable[[list[str]], str | None]


@dataclass
class Spreadsheet:
    label: str  # For messages.
    header: list[str] = field(default_factory=list)
    source: str | None = None  # Whose events it holds. None if it has no header that we know.
    batches: Iterator[pl.DataFrame] = field(default_factory=lambda: iter(()))
    passed_over: list[int] = field(default_factory=list)  # Rows with a note or a total, once all are read.


def _distinct(header: list[str]) -> list[str]:
    if len(header) > MAX_COLUMNS:
        raise XtError(f"it has over {MAX_COLUMNS:,} columns")
    names: dict[str, None] = {ROW: None}
    for name in (name.strip().strip("^") or "unnamed" for name in header):
        while name in names or name == "*":  # Polars reads `*` and `^...$` as patterns.
            name += "_"
        names[name] = None
    return list(names)[1:]


def _check_rows(rows: int) -> None:
    if rows > MAX_ROWS:
        raise XtError(f"it has over {MAX_ROWS:,} rows; save a season to a file")


def _is_remark(row: list[str]) -> bool:
    """Tell whether a row that is not empty is a note, a total or a row of units."""
    first, *others = filter(None, map(str.strip, row))
    is_units = all(map(_UNIT.fullmatch, (first, *others)))
    return bool(is_units or _TOTAL.fullmatch(first) or not (others or re.search(r"\d", first)))


def _is_surely_data(header: list[str]) -> pl.Expr:
    """Notes and units have no digit, and a total or a repeated header shows in a line's first word."""
    words = "|".join(["grand", "total", "sum", *re.findall("[a-z0-9]+", " ".join(header), re.I | re.A)[:1]])
    return pl.first().str.contains("[0-9]") & ~pl.first().str.contains(f"^[^a-zA-Z0-9]*(?i:{words})")


def _batches(
    sheet: Spreadsheet, header: list[str], rows: Iterator[tuple[int, list[str] | str]], separator: str = ","
) -> Iterator[pl.DataFrame]:
    """A row comes as its cells, to be checked and mended, or as a line that needs neither."""
    width, letters = len(header), 0
    numbers: list[int] = []
    lines: list[str] = []

    def batch() -> pl.DataFrame:
        return csv_text.as_columns(lines, separator, sheet.header).hstack([pl.Series(ROW, numbers, pl.Int64)])

    for number, row in rows:
        _check_rows(number)
        if isinstance(row, list):
            if not "".join(row).strip() or row == header:  # Files that were joined repeat their header.
                continue
            if _is_remark(row):
                sheet.passed_over.append(number)
                continue
            if "".join(row[width:]).strip():
                raise XtError(
                    f"row {number} has more cells than the header; put quotes round a value with a comma"
                )
            row = csv_text.strict_line((row + [""] * width)[:width], separator)
        numbers.append(number)
        lines.append(row)
        letters += len(row)
        if len(lines) * width > _BATCH_CELLS or letters > _BATCH_LETTERS:
            yield batch()
            numbers, lines, letters = [], [], 0
    if numbers:
        yield batch()


def _workbook_sheet(label: str, rows: Iterator[list[str]], recognise: Recognise) -> Spreadsheet:
    numbered = enumerate(rows, 1)
    for _, row in islice(numbered, HEADER_WITHIN):
        if source := recognise(row[:MAX_COLUMNS]):
            sheet = Spreadsheet(label, _distinct(row), source)
            sheet.batches = _batches(sheet, row, numbered)
            return sheet
    return Spreadsheet(label)


def _rows_under(
    header: list[str], header_number: int, lines: Iterator[str], separator: str
) -> Iterator[tuple[int, list[str] | str]]:
    marked = csv_text.marked(lines, separator, len(header), _is_surely_data(header))
    next_lines = (line for line, _ in marked)
    for number, (line, is_sound) in enumerate(marked, header_number + 1):
        yield number, line if is_sound else csv_text.cells_of(line, next_lines, separator, number)


def _separator(file: Incoming, recognise: Recognise) -> str | None:
    """Give the separator of the first line that looks like a header."""
    head = file.head()
    for line in decode(head.decode(json.detect_encoding(head), "ignore").encode()).splitlines()[
        :HEADER_WITHIN
    ]:
        separator = max(_SEPARATORS, key=line.count)
        if recognise(line.split(separator)[:MAX_COLUMNS]):
            return separator
    return None


def _csv_sheet(file: Incoming, recognise: Recognise) -> Spreadsheet:
    if not (separator := _separator(file, recognise)):
        return Spreadsheet(file.label)
    csv_text.check_size(file.size)
    lines = csv_text.lines_of(file)
    first = next(lines)  # Excel obeys `sep=;` and does not count it as a row.
    lines = lines if first.lower().startswith("sep=") else chain([first], lines)
    for number, line in enumerate(islice(lines, HEADER_WITHIN), 1):
        row = csv_text.cells_of(line, lines, separator, number)
        if source := recognise(row[:MAX_COLUMNS]):
            sheet = Spreadsheet(file.label, _distinct(row), source)
            sheet.batches = _batches(sheet, row, _rows_under(row, number, lines, separator), separator)
            return sheet
    return Spreadsheet(file.label)


def _parquet_sheet(file: Incoming, recognise: Recognise) -> Spreadsheet:
    table = parquet.ParquetTable(file)
    if not (source := recognise(table.header[:MAX_COLUMNS])):
        return Spreadsheet(file.label)
    _check_rows(table.rows)
    header = _distinct(table.header)

    def batches() -> Iterator[pl.DataFrame]:
        done = 0
        for batch in table.text(_BATCH_CELLS // len(header)):
            batch.columns = header
            yield batch.with_columns(pl.int_range(done + 1, done + 1 + batch.height).alias(ROW))
            done += batch.height

    return Spreadsheet(file.label, header, source, batches())


def sheets(file: Incoming, recognise: Recognise = layouts.source_of) -> list[Spreadsheet]:
    """Its sheets, if any has a known header. An error's message is a cause, to put after the file's name."""
    head = file.head()
    if head.startswith(b"PAR1"):
        found = [_parquet_sheet(file, recognise)]
    elif xlsx.is_workbook(file.name, head):
        named = xlsx.sheets(file)
        labels = [f"{file.label}, sheet {name}" if len(named) > 1 else file.label for name in named]
        found = [_workbook_sheet(*each, recognise) for each in zip(labels, named.values(), strict=True)]
    else:
        found = [] if plain_head(head).startswith((b"{", b"[", b"<")) else [_csv_sheet(file, recognise)]
    return found if any(sheet.source for sheet in found) else []
