"""From mplsoccer's table of StatsBomb's events to statsbombpy's, which is then read as any other."""

import polars as pl

from xt_resources.sources.tabular.cells import Cells, as_number

# mplsoccer has one column for what statsbombpy keeps under each kind of event.
_SHARED = {
    "outcome": "outcome_name",
    "type": "sub_type_name",
    "body_part": "body_part_name",
    "technique": "technique_name",
    "aerial_won": "aerial_won",
}
_PARTS = {
    "Pass": "pass",
    "Carry": "carry",
    "Shot": "shot",
    "Dribble": "dribble",
    "Duel": "duel",
    "50/50": "50_50",
    "Interception": "interception",
    "Clearance": "clearance",
    "Miscontrol": "miscontrol",
    "Goal Keeper": "goalkeeper",
    "Foul Committed": "foul_committed",
}


def _point(rows: Cells, *axes: str) -> pl.Series:
    for axis in axes:
        rows.number(axis)  # Notes any cell that is not a number.
    numbers = [as_number(rows.text(axis)) for axis in axes]
    return pl.select(
        pl.when(numbers[0].is_not_null()).then(pl.concat_str(numbers, separator=", ", ignore_nulls=True))
    ).to_series()


def as_statsbombpy(rows: Cells) -> Cells:
    """Return the rows with places as lists and each detail under its kind of event. Other layouts are unchanged."""
    if rows.find("location") or not (rows.find("x") and rows.find("y")):
        return rows
    kinds, start, end = (
        rows.text("type_name", "type"),
        _point(rows, "x", "y"),
        _point(rows, "end_x", "end_y", "end_z"),
    )
    rows.check()
    details = {field: rows.text(column) for field, column in _SHARED.items()} | {"end_location": end}
    columns = {
        f"{part}_{field}": pl.when(kinds == kind).then(text)
        for kind, part in _PARTS.items()
        for field, text in details.items()
        if text.filter(kinds == kind).count()
    }
    return Cells(rows.rows.with_columns(location=start, **columns))
