"""Figures as JSON. Rows go by column, which is a third of the size, and `load` turns them back into rows.

A value is made of dicts, lists, plain values, Polars frames, `Rows`, and what `packed` and `split` return.
Numbers are rounded, so that a last digit that differs between builds rewrites no file.
"""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

import msgspec
import polars as pl
import polars.selectors as cs

from xt_assets.questions.database import Rows

PLACES = 6
_COLUMNS = b'{"$":%b}'
_AS_THEY_ARE = frozenset((type(None), str, int, bool, msgspec.Raw))


def _rounded(frame: pl.DataFrame, places: int) -> pl.DataFrame:
    # Adding nought turns -0.0 into 0.0.
    return frame.with_columns((cs.float() | cs.decimal()).cast(pl.Float64).round(places) + 0.0)


def packed(frame: pl.DataFrame, places: int = PLACES) -> msgspec.Raw:
    columns = _rounded(frame, places).select(pl.all().implode())
    return msgspec.Raw(_COLUMNS % columns.write_ndjson().rstrip().encode())


def split(frame: pl.DataFrame, by: str, places: int = PLACES) -> dict[Any, msgspec.Raw]:
    """The rows of each value of a column, in their order and without that column."""
    groups = _rounded(frame, places).group_by(by, maintain_order=True).agg(pl.all())
    texts = groups.select(by, pl.struct(pl.exclude(by)).struct.json_encode().cast(pl.Binary).alias("$"))
    return {key: msgspec.Raw(_COLUMNS % text) for key, text in texts.iter_rows()}


def _plain(value: Any) -> Any:
    if type(value) in _AS_THEY_ARE:
        return value
    if isinstance(value, (float, Decimal)):
        return round(float(value), PLACES) + 0.0
    if isinstance(value, (list, tuple)):
        return value if _AS_THEY_ARE.issuperset(map(type, value)) else list(map(_plain, value))
    if isinstance(value, pl.DataFrame):
        return packed(value)
    if isinstance(value, Rows):
        columns = zip(*value.rows, strict=True) if value.rows else [()] * len(value.columns)
        return {"$": dict(zip(value.columns, map(_plain, columns), strict=True))}
    if isinstance(value, Mapping):
        return {key: _plain(each) for key, each in value.items()}
    return value


def as_json(value: Any) -> str:
    """Safe inside a page's `<script>`, whatever a name holds."""
    return msgspec.json.encode(_plain(value)).decode().replace("<", "\\u003c")
