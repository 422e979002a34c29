"""Holding a frame to its table's declaration."""

from functools import cache

import polars as pl

from xt_resources.errors import XtError
from xt_resources.tables.schema import Table

_TYPES: dict[str, pl.DataType] = {
    "BIGINT": pl.Int64(),
    "BOOLEAN": pl.Boolean(),
    "DATE": pl.Date(),
    "DOUBLE": pl.Float64(),
    "FLOAT": pl.Float32(),
    "INTEGER": pl.Int32(),
    "TIMESTAMP": pl.Datetime("us"),
    "VARCHAR": pl.String(),
}
_IN_ORDER = "in order"


class SchemaError(XtError):
    """A structural fault, which stops publishing."""


def polars_type(name: str) -> pl.DataType:
    return pl.List(polars_type(name[:-2])) if name.endswith("[]") else _TYPES[name]


def polars_schema(table: Table) -> pl.Schema:
    return pl.Schema({column.name: polars_type(column.type) for column in table.columns})


@cache
def _empty(table: Table) -> pl.DataFrame:
    return pl.DataFrame(schema=polars_schema(table))


def empty(table: Table) -> pl.DataFrame:
    return _empty(table).clone()


@cache
def _is_in_order(key: tuple[str, ...]) -> pl.Expr:
    """Whether each row's key is greater than the one before, so that none is repeated either."""
    if not key:
        return pl.lit(True)
    *leading, last = map(pl.col, key)
    rises = last > last.shift()
    for column in reversed(leading):
        rises = (column > column.shift()) | ((column == column.shift()) & rises)
    return rises.fill_null(False).sum() == pl.len() - 1


def in_order(frame: pl.DataFrame, *key: str) -> pl.DataFrame:
    """Sorted. Looking first spares the sorting of rows that are in order already."""
    return frame.rechunk() if frame.select(_is_in_order(key)).item() else frame.sort(key)


def joined_in_order(frame: pl.DataFrame, other: pl.DataFrame, *key: str) -> pl.DataFrame:
    """Add the other's columns to a frame that is sorted by the key. This takes a third of a plain left join's time."""
    keys, rows = (each.lazy().set_sorted(*key) for each in (frame.select(key), in_order(other, *key)))
    return frame.hstack(
        keys.join(rows, on=key, how="left", maintain_order="left").drop(key).collect().rechunk()
    )


def with_rows_changed(frame: pl.DataFrame, changes: pl.DataFrame) -> pl.DataFrame:
    """Put each row of `changes` in the place that its `row` names. `DataFrame.update` would copy every column."""
    return frame.with_columns(
        frame[new.name].clone().scatter(changes["row"], new) for new in changes.drop("row")
    )


def with_unrecorded(table: Table, frame: pl.DataFrame) -> pl.DataFrame:
    """Add as nulls the optional columns that a frame lacks."""
    held = set(frame.columns)
    lacking = [column for column in table.columns if column.optional and column.name not in held]
    if not lacking:
        return frame
    return frame.with_columns(pl.lit(None, polars_type(each.type)).alias(each.name) for each in lacking)


def conform(table: Table, frame: pl.DataFrame) -> pl.DataFrame:
    """The table's columns in their declared order and types, checked and sorted by key."""
    if frame.is_empty():
        return empty(table)
    found = {values.name: values for values in with_unrecorded(table, frame).get_columns()}
    if missing := [name for name in table.names if name not in found]:
        raise SchemaError(f"The table {table.name} lacks {', '.join(missing)}.")
    typed = [
        found[name] if found[name].dtype == kind else found[name].cast(kind)
        for name, kind in polars_schema(table).items()
    ]
    frame = pl.DataFrame(typed)
    checks = frame.select(pl.col(pl.Float64).is_finite().all(), _is_in_order(table.key).alias(_IN_ORDER))
    passed = checks.row(0, named=True)
    for column, values in zip(table.columns, typed, strict=True):
        if not column.nullable and values.has_nulls():
            raise SchemaError(f"{table.name}.{column.name} has missing values.")
        if column.type == "DOUBLE" and not passed[column.name]:
            raise SchemaError(f"{table.name}.{column.name} has values that are not finite.")
        if column.values and not (allowed := values.is_in(column.values)).all():
            raise SchemaError(f"{table.name}.{column.name} has the unknown {values.filter(~allowed)[0]!r}.")
    if passed[_IN_ORDER]:
        return frame
    frame = frame.sort(table.key)
    repeats = frame.filter(pl.col(name).eq_missing(pl.col(name).shift()) for name in table.key)
    if not repeats.is_empty():
        raise SchemaError(f"The table {table.name} repeats the key {repeats.select(table.key).row(0)}.")
    return frame
