"""The cells of some rows, read as people and programs write them. What cannot be read is noted by its row."""

import ast
import json
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any

import polars as pl

from xt_resources.errors import XtError, nearest
from xt_resources.names.spelling import word_key
from xt_resources.sources.json_text import check_nesting
from xt_resources.sources.tabular.layouts import key
from xt_resources.sources.tabular.sheets import ROW

MAX_PYTHON_LETTERS = 20_000
_MOST_FAULTS = 5
_EMPTY = ("", "-", "nan", "NaN", "NA", "N/A", "n/a", "#N/A", "<NA>", "None", "null", "NULL", "NaT")
_TRIMMED = pl.first().str.strip_chars(" \t\r\n\0\xa0\u3000\u200b").replace(_EMPTY, None)
YES_OR_NO = {
    **dict.fromkeys(("true", "yes", "y", "t", "1", "x", "wahr", "vrai", "verdadero", "vero"), True),
    **dict.fromkeys(("false", "no", "n", "f", "0", "falsch", "faux", "falso"), False),
}


@lru_cache(8)  # Every batch and match of a file has the same header.
def _by_key(header: tuple[str, ...]) -> dict[str, list[str]]:
    columns: dict[str, list[str]] = {}
    for name in header:
        if name != ROW:
            columns.setdefault(key(name), []).append(name)
    return columns


def trimmed(text: pl.Series) -> pl.Series:
    """Strip each cell's spaces, and make null whatever people and programs write for an empty one."""
    return text.to_frame().select_seq(_TRIMMED).to_series()


def as_number(text: pl.Series) -> pl.Series:
    """With a decimal point or a decimal comma. Null for anything else."""
    numbers = text.cast(pl.Float64, strict=False)
    if numbers.null_count() > text.null_count():
        plain = text.str.normalize("NFKC").str.replace_all("−", "-").str.replace_all(r"[ ']", "")
        # In 1,234.5 and 1.234,5 the last mark is the decimal one.
        plain = plain.str.replace(r"^(-?\d{1,3})(?:,(\d{3}\.)|\.(\d{3},))", "${1}${2}${3}")
        numbers = plain.str.replace(",", ".").cast(pl.Float64, strict=False)
    is_finite = numbers.is_finite()
    return numbers if is_finite.all() else numbers.set(~is_finite.fill_null(True), None)


def as_id(text: pl.Series) -> pl.Series:
    """pandas writes a whole number as `369430.0` in a column with gaps."""
    is_number = text.str.contains(r"^\d[\d.,]*([eE]\+?\d+)?$").fill_null(False)
    return (
        as_number(text).cast(pl.Int64, strict=False).cast(pl.String).zip_with(is_number, text).fill_null(text)
    )


def python_value(text: str) -> Any:
    """What Python printed, or Parquet held as JSON. None if it is neither. It is parsed, and never run."""
    if len(text) > MAX_PYTHON_LETTERS:
        return None
    text = text.replace("\xa0", " ")
    with suppress(ValueError, TypeError, SyntaxError, MemoryError, RecursionError, XtError):
        check_nesting(text.encode())
        if re.match(r'\[?\{"', text):
            return json.loads(text)
        # What pandas has read from Parquet is printed as NumPy's arrays.
        return ast.literal_eval(re.sub(r"array\((?=\[)|(?<=\]),\s+dtype=object\)", "", text))
    return None


class BadRows(XtError):
    """Some rows cannot be read. `share` is how many, of those that were looked at."""

    share = 0.0


class Cells:
    """Each method takes the names that a column may have. One that is not there is read as empty."""

    def __init__(self, rows: pl.DataFrame, given: str | None = None) -> None:
        """`given` is the rows as CSV, if they have been written out already."""
        self.rows, self._given = rows, given
        self._columns = _by_key(tuple(rows.columns))
        self._faults: dict[int, str] = {}
        self._texts: dict[str, pl.Series] = {}
        self._nothing = pl.Series(dtype=pl.String).clear(rows.height)

    def __len__(self) -> int:
        return self.rows.height

    def given(self) -> str:
        """The rows with all their columns, as CSV."""
        return self._given or self.rows.drop(ROW).write_csv()

    @classmethod
    def from_given(cls, rows: str) -> "Cells":
        return cls(pl.read_csv(rows.encode(), infer_schema=False).with_row_index(ROW, 2))

    def find(self, *names: str) -> str | None:
        return next((self._columns[key(name)][0] for name in names if key(name) in self._columns), None)

    def text(self, *names: str) -> pl.Series:
        if (name := self.find(*names)) is None:
            return self._nothing.alias(names[0])
        if name not in self._texts:
            if any(not self.rows[other].equals(self.rows[name]) for other in self._columns[key(name)][1:]):
                raise XtError(f"it has two columns named {name}, which differ; rename or delete one")
            self._texts[name] = trimmed(self.rows[name])
        return self._texts[name]

    def first(self, *names: str) -> str | None:
        text = self.text(*names)
        return text.drop_nulls()[0] if text.null_count() < len(text) else None

    def number(self, *names: str) -> pl.Series:
        text = self.text(*names)
        return self.checked(text, as_number(text), "which is not a number")

    def whole(self, *names: str) -> pl.Series:
        """Also as pandas writes an id in a column with gaps, `369430.0`, and with marks between thousands."""
        text = self.text(*names)
        if (plain := text.cast(pl.Int64, strict=False)).null_count() == text.null_count():
            return plain
        grouped = text.str.contains(r"^\d{1,3}([,. ]\d{3})+$").fill_null(False)
        numbers = as_number(
            text.str.replace_all(r"\D", "").zip_with(grouped, text) if grouped.any() else text
        )
        wholes = numbers.set(((numbers % 1 != 0) | (numbers.abs() > 2**53)).fill_null(False), None)
        return self.checked(text, wholes.cast(pl.Int64), "which is not a whole number")

    def word(self, meanings: Mapping[str, Any], *names: str, text: pl.Series | None = None) -> pl.Series:
        """What each cell means, whatever its letter case, spaces and punctuation."""
        text = self.text(*names) if text is None else text
        known = {word_key(word): meaning for word, meaning in meanings.items()}
        typed = text.drop_nulls().unique(maintain_order=True).to_list()
        found = {each: known[word_key(each)] for each in typed if word_key(each) in known}
        for each in [each for each in typed if each not in found][:_MOST_FAULTS]:
            self.fault(text == each, f"which is not known. {nearest(each[:50], meanings).rstrip('.')}", text)
        kind = pl.Series(list(meanings.values())).dtype
        meant = text.replace_strict(found, default=None, return_dtype=kind)
        return self.checked(text, meant, "which is not known")

    def checked(self, text: pl.Series, values: pl.Series, cause: str) -> pl.Series:
        if values.null_count() > text.null_count():
            self.fault(values.is_null() & text.is_not_null(), cause, text)
        return values

    def fault(self, where: pl.Series, cause: str, shown: pl.Series | None = None) -> None:
        """A row keeps its first fault, as the rest may follow from that. `shown` is the column at fault."""
        for at in where.arg_true() if where.any() else ():
            said = cause if shown is None else f"{shown.name} is {str(shown[at])[:40]!r}, {cause}"
            self._faults.setdefault(self.rows[ROW][at], said)

    def check(self) -> None:
        if self._faults:
            rows = sorted(self._faults)
            said = [f"row {row}: {self._faults[row]}" for row in rows[:_MOST_FAULTS]]
            more = len(rows) - len(said)
            error = BadRows(
                "; ".join(said) + f"; and {more} more bad {'rows' if more > 1 else 'row'}" * bool(more)
            )
            error.share = len(rows) / len(self)
            raise error
