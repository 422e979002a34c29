"""From a table of 360 frames, as statsbombpy and mplsoccer make them, back to StatsBomb's own file."""

from collections.abc import Iterator

import msgspec
import polars as pl

from xt_resources.errors import XtError
from xt_resources.sources.statsbomb.tables import match_of
from xt_resources.sources.tabular.cells import YES_OR_NO, Cells, python_value
from xt_resources.sources.tabular.matches import PackedMatches, tried_first
from xt_resources.sources.tabular.sheets import Spreadsheet

# A match has about 50,000, one for each player in each frame.
MAX_MATCH_ROWS = 150_000
_ID = ("event_uuid", "id", "event_id")


def _numbers(text: pl.Series) -> pl.Series:
    return text.str.extract_all(r"-?\d+\.?\d*(e[+-]?\d+)?").cast(pl.List(pl.Float64))


def _nested(rows: Cells, text: pl.Series) -> list[object]:
    frames = [each and python_value(each) for each in text]
    is_broken = pl.Series([not isinstance(each, list) for each in frames])
    rows.fault(is_broken, "which is cut off or is not a list of players", text)
    return list(frames)


def _players(rows: Cells) -> pl.Series:
    if rows.find("location"):
        places = _numbers(text := rows.text("location"))
        rows.fault(places.list.len() != 2, "which is not a place such as [60.0, 40.0]", text)
    elif rows.find("x") and rows.find("y"):
        places = pl.select(pl.concat_list(rows.number("x"), rows.number("y"))).to_series()
    else:
        raise XtError("it is a table of 360 frames, but lacks the column location, or x and y")
    rows.fault(places.list.drop_nulls().list.len().fill_null(0) < 2, "it has no place")
    marks = {name: rows.word(YES_OR_NO, name).fill_null(False) for name in ("teammate", "actor", "keeper")}
    return pl.DataFrame(marks | {"location": places}).to_struct("freeze_frame")


def _from_rows(rows: Cells) -> bytes:
    """Write a match's rows as StatsBomb's own file. A row is a player, or else a whole frame."""
    ids = rows.text(*_ID).alias("event_uuid")
    rows.fault(ids.is_null(), "it has no id of an event")
    given = pl.DataFrame([ids, rows.text("visible_area").alias("visible_area")])
    if rows.find("teammate"):
        players = given.with_columns(_players(rows))
        rows.check()
        # Tables that were joined may hold a match twice.
        frames = players.group_by("event_uuid", maintain_order=True).agg(
            pl.col("visible_area").first(), pl.col("freeze_frame").unique(maintain_order=True)
        )
        return frames.with_columns(_numbers(frames["visible_area"])).write_json().encode()
    nested = _nested(rows, rows.text("freeze_frame"))
    rows.check()
    records = given.with_columns(_numbers(given["visible_area"])).iter_rows(named=True)
    try:
        return msgspec.json.encode([a | {"freeze_frame": b} for a, b in zip(records, nested, strict=True)])
    except (TypeError, OverflowError) as error:
        raise XtError("a cell holds Python text that is not StatsBomb's data") from error


def frames_in_table(sheet: Spreadsheet) -> Iterator[tuple[str, bytes]]:
    """Give each match's id as the table has it, which may be empty, and its file of frames."""
    for rows in PackedMatches(tried_first(sheet.batches, _from_rows), match_of, MAX_MATCH_ROWS):
        yield match_of(rows)[0], _from_rows(rows)
