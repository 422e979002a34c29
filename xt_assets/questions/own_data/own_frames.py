"""Reading a frame that a user brings, from Polars or pandas."""

import sys
from collections.abc import Collection
from typing import Any

import polars as pl

from xt_resources.errors import UsageError, unknown


def is_pandas(frame: object) -> bool:
    # Whoever has such a frame has imported pandas, and no one else should wait for it.
    return "pandas" in sys.modules and isinstance(frame, sys.modules["pandas"].DataFrame)


def column_names(frame: Any) -> list[str]:
    if isinstance(frame, pl.DataFrame | pl.LazyFrame):
        return frame.collect_schema().names()
    if is_pandas(frame):
        return list(frame.columns)
    raise UsageError(f"A Polars or pandas frame is needed, not a {type(frame).__name__}.")


def column_of(frame: Any, name: str) -> pl.Series:
    if not is_pandas(frame):
        return frame.lazy().select(pl.col(name)).collect().to_series()
    column = frame[name]
    # pandas lets one column hold numbers, text and several kinds of nothing.
    return pl.Series(
        name, column if column.dtype.kind in "biuf" else column.astype("string"), nan_to_null=True
    )


def numbers(frame: Any, *names: str, kind: type[pl.DataType] = pl.Float64) -> pl.DataFrame:
    """Those columns, with null for NaN and for blank text. Anything else that is no number is refused."""
    held = column_names(frame)
    if missing := [name for name in names if name not in held]:
        raise UsageError(f"The frame has no {', '.join(missing)}. It needs {', '.join(names)}.")
    columns = {}
    for name in names:
        if held.count(name) > 1:
            raise UsageError(f"The frame has {held.count(name)} columns called {name}. Keep one.")
        column = column_of(frame, name)
        if column.dtype in (pl.String, pl.Categorical, pl.Enum):
            column = column.cast(pl.String).str.strip_chars().replace("", None)
        elif not (column.dtype.is_numeric() or column.dtype in (pl.Boolean, pl.Null)):
            raise UsageError(f"{name} must hold numbers, not {column.dtype}.")
        floats = column.cast(pl.Float64, strict=False)
        if len(odd := column.filter(floats.is_null() & column.is_not_null() | floats.is_infinite())):
            raise UsageError(f"{name} must hold finite numbers, and has {str(odd[0])[:30]!r}.")
        columns[name] = (column if column.dtype.is_integer() else floats.fill_nan(None)).cast(kind)
    return pl.DataFrame(columns)


def words(frame: Any, name: str, allowed: Collection[str] = ()) -> pl.Series:
    """That column as we spell it, so `Free kick` is `free_kick`. Blank text is null."""
    column = column_of(frame, name).cast(pl.String)
    distinct = column.drop_nulls().unique(maintain_order=True)
    typed = distinct.str.strip_chars().replace("", None)
    spelt = typed.str.to_lowercase().str.replace_all(r"[\s-]+", "_")
    if allowed and len(odd := typed.filter(~spelt.is_in(list(allowed)))):
        raise unknown(name, odd[0][:30], allowed)
    return column if spelt.equals(distinct) else column.replace(distinct, spelt)


_TRUE, _FALSE = ("true", "yes", "1", "1.0"), ("false", "no", "0", "0.0")


def flags(frame: Any, name: str) -> pl.Series:
    """That column as true or false. Nothing is false."""
    if (column := column_of(frame, name)).dtype == pl.Boolean:
        return column.fill_null(False)
    return words(frame, name, (*_TRUE, *_FALSE)).is_in(_TRUE).fill_null(False)


def providers_credit(frame: Any) -> str:
    """Credit the providers that the frame's `source` column names, if it has one."""
    from xt_resources.sources.contract import get_source, source_names

    if "source" not in column_names(frame):
        return ""
    named = column_of(frame, "source").cast(pl.String).drop_nulls().unique().sort()
    credits = (get_source(name).credit if name in source_names() else f"Data: {name}." for name in named)
    # A row does not say whether it is from a provider's open data or was licensed.
    return " ".join(credits).replace(" open data", "")
