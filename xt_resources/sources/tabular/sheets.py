"""A CSV, Parquet or xlsx file as rows of text, a batch at a time, so that a season needs little memory."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any

import numpy as np
import polars as pl

from xt_resources.errors import XtError
from xt_resources.sources.incoming import MB, Incoming, explained
from xt_resources.sources.kinds import plain_head
from xt_resources.sources.tabular import layouts, parquet, xlsx
from xt_resources.text import decode

MAX_CSV_BYTES = 2_000 * MB
MAX_LINE_LETTERS = MB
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


def _batches(
    sheet: Spreadsheet, header: list[str], rows: Iterator[tuple[int, list[str]]]
) -> Iterator[pl.DataFrame]:
    width, letters = len(header), 0
    numbers: list[int] = []
    cells: list[str] = []

    def batch() -> pl.DataFrame:
        # All cells are converted at once, as a call for each of some hundred columns costs more than its cells.
        height, by_column = len(numbers), np.arange(len(cells)).reshape(-1, width).T.ravel()
        every = pl.Series(cells, dtype=pl.String).gather(by_column).replace("", None)
        columns = {name: every.slice(at * height, height) for at, name in enumerate(sheet.header)}
        return pl.DataFrame(columns | {ROW: pl.Series(numbers, dtype=pl.Int64)})

    for number, row in rows:
        _check_rows(number)
        text = "".join(row).strip()
        if not text or row == header:  # Files that were joined repeat their header.
            continue
        first = next(cell for cell in map(str.strip, row) if cell)
        is_units = _UNIT.fullmatch(first) and all(map(_UNIT.fullmatch, filter(None, map(str.strip, row))))
        if is_units or _TOTAL.fullmatch(first) or (first == text and not re.search(r"\d", text)):
            sheet.passed_over.append(number)
            continue
        if "".join(row[width:]).strip():
            raise XtError(
                f"row {number} has more cells than the header; put quotes round a value with a comma"
            )
        numbers.append(number)
        cells += row if len(row) == width else (row + [""] * width)[:width]
        letters += len(text)
        if len(cells) > _BATCH_CELLS or letters > _BATCH_LETTERS:
            yield batch()
            numbers, cells, letters = [], [], 0
    if numbers:
        yield batch()


def _under_header(label: str, rows: Iterator[list[str]], recognise: Recognise) -> Spreadsheet:
    numbered = enumerate(rows, 1)
    for _, row in islice(numbered, HEADER_WITHIN):
        if source := recognise(row[:MAX_COLUMNS]):
            sheet = Spreadsheet(label, _distinct(row), source)
            sheet.batches = _batches(sheet, row, numbered)
            return sheet
    return Spreadsheet(label)


class _Bytes(io.RawIOBase):
    def __init__(self, file: Any) -> None:
        self.file, self.left = file, MAX_CSV_BYTES

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        piece = self.file.read(min(len(buffer), MB))
        self.left -= len(piece)
        if self.left < 0:
            raise XtError(f"it is over the limit of {MAX_CSV_BYTES // MB:,} MB")
        buffer[: len(piece)] = piece
        return len(piece)


def _lines(file: Incoming) -> Iterator[str]:
    with explained(), closing(file.open()) as opened:
        encoding = json.detect_encoding(file.head())
        text = io.TextIOWrapper(io.BufferedReader(_Bytes(opened)), encoding, "surrogateescape")
        while line := text.readline(MAX_LINE_LETTERS):
            if len(line) == MAX_LINE_LETTERS:
                raise XtError(f"it has a line of over {MAX_LINE_LETTERS:,} letters")
            # Line by line, as files from several programs get joined.
            is_utf8 = line.isascii() or not re.search("[\udc80-\udcff\ufeff]", line)
            yield line if is_utf8 else decode(line.encode(errors="surrogateescape"))


def _csv_rows(lines: Iterator[str], separator: str) -> Iterator[list[str]]:
    done, is_over = 0, False

    def to_the_end() -> Iterator[str]:
        nonlocal is_over
        yield from lines
        is_over = True

    with suppress(csv.Error):
        for row in csv.reader(to_the_end(), delimiter=separator, skipinitialspace=True):
            if is_over:  # The file ended inside quotes.
                break
            done += 1
            yield row
        else:
            return
    raise XtError(
        f"row {done + 1} has a quotation mark that is not closed, or a cell of over "
        f"{csv.field_size_limit():,} letters"
    )


def _csv_sheet(file: Incoming, recognise: Recognise) -> Spreadsheet:
    start = decode(file.head().decode(json.detect_encoding(file.head()), "ignore").encode()).splitlines()
    for line in start[:HEADER_WITHIN]:
        separator = max(_SEPARATORS, key=line.count)
        if recognise(line.split(separator)[:MAX_COLUMNS]):
            if file.size > MAX_CSV_BYTES:
                raise XtError(f"it is over the limit of {MAX_CSV_BYTES // MB:,} MB")
            lines = _lines(file)
            first = next(lines)  # Excel obeys `sep=;` and does not count it as a row.
            lines = lines if first.lower().startswith("sep=") else chain([first], lines)
            return _under_header(file.label, _csv_rows(lines, separator), recognise)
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
        found = [_under_header(*each, recognise) for each in zip(labels, named.values(), strict=True)]
    else:
        found = [] if plain_head(head).startswith((b"{", b"[", b"<")) else [_csv_sheet(file, recognise)]
    return found if any(sheet.source for sheet in found) else []


def is_table_of(file: Incoming, source: str) -> bool:
    return any(
        sheet.source == source and not (source == "table" and layouts.lacking(sheet.header))
        for sheet in sheets(file)
    )
