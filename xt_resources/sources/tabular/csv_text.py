"""The lines of a CSV file, in whichever encoding and with whichever separator it was saved."""

import csv
import io
import json
from collections.abc import Iterator
from contextlib import closing
from itertools import chain
from typing import Any, NoReturn

import polars as pl

from xt_resources.errors import XtError
from xt_resources.sources.incoming import MB, Incoming, explained
from xt_resources.text import decode

MAX_CSV_BYTES = 2_000 * MB
MAX_LINE_LETTERS = MB
_LETTERS_AT_ONCE = 2 * MB


def check_size(size: int) -> None:
    if size > MAX_CSV_BYTES:
        raise XtError(f"it is over the limit of {MAX_CSV_BYTES // MB:,} MB")


class _CountedBytes(io.RawIOBase):
    def __init__(self, file: Any) -> None:
        self.file, self.size = file, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        piece = self.file.read(min(len(buffer), MB))
        self.size += len(piece)
        check_size(self.size)
        buffer[: len(piece)] = piece
        return len(piece)


def _is_utf8(line: str) -> bool:
    try:
        line.encode()
    except UnicodeEncodeError:
        return False
    return "\ufeff" not in line


def lines_of(file: Incoming) -> Iterator[str]:
    with explained(), closing(file.open()) as opened:
        encoding = json.detect_encoding(file.head())
        text = io.TextIOWrapper(io.BufferedReader(_CountedBytes(opened)), encoding, "surrogateescape")
        while line := text.readline(MAX_LINE_LETTERS):
            if len(line) == MAX_LINE_LETTERS:
                raise XtError(f"it has a line of over {MAX_LINE_LETTERS:,} letters")
            # Line by line, as files from several programs get joined.
            yield line if line.isascii() or _is_utf8(line) else decode(line.encode(errors="surrogateescape"))


def cells_of(line: str, next_lines: Iterator[str], separator: str, number: int) -> list[str]:
    """Split the row that starts on this line, as leniently as a spreadsheet does. It may run on into the next."""

    def end_inside_quotes() -> NoReturn:
        raise csv.Error

    lines = chain([line], next_lines, iter(end_inside_quotes, None))
    try:
        return next(csv.reader(lines, delimiter=separator, skipinitialspace=True))
    except csv.Error:
        raise XtError(
            f"row {number} has a quotation mark that is not closed, or a cell of over "
            f"{csv.field_size_limit():,} letters"
        ) from None


def _blocks(lines: Iterator[str]) -> Iterator[list[str]]:
    block, letters = [], 0
    for line in lines:
        block.append(line)
        letters += len(line)
        if letters > _LETTERS_AT_ONCE:
            yield block
            block, letters = [], 0
    yield block


def marked(lines: Iterator[str], separator: str, width: int, wanted: pl.Expr) -> Iterator[tuple[str, bool]]:
    """Tell of each line whether it is `wanted`, and is one whole row in the strict form that Polars reads."""
    cell = rf'(?:(?:"[^"]*")+|[^ "{separator}\n][^"{separator}\n]*|)'
    line = pl.first()
    is_strict = line.str.contains(rf"^{cell}(?:[{separator}]{cell}){{{width - 1}}}\n$")
    is_sound = is_strict & (line.str.len_bytes() < csv.field_size_limit()) & wanted
    for block in _blocks(lines):
        marks = pl.Series(block, dtype=pl.String).to_frame().select_seq(is_sound).to_series()
        yield from zip(block, marks.to_list(), strict=True)


def strict_line(cells: list[str], separator: str) -> str:
    csv.writer(line := io.StringIO(), delimiter=separator, quoting=csv.QUOTE_ALL).writerow(cells)
    return line.getvalue()


def as_columns(lines: list[str], separator: str, header: list[str]) -> pl.DataFrame:
    """Read lines that are in the strict form. Every cell is text, and an empty one is null."""
    # After an empty line, no first cell can be taken for the start of a compressed file.
    content = b"".join(map(str.encode, ["\n", *lines]))
    schema = dict.fromkeys(header, pl.String)
    return pl.read_csv(
        content, has_header=False, skip_lines=1, separator=separator, schema=schema, null_values=""
    ).rechunk()
