"""The cleaning that is the same for every provider."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import polars as pl

from xt_assets.stages.ingest import flags
from xt_assets.stages.ingest.clock import periods, with_match_second
from xt_assets.stages.ingest.direction import backward_spells, turn_round
from xt_assets.stages.ingest.pitch import with_keepers
from xt_assets.stages.ingest.players import (
    acting_off_the_pitch,
    false_dismissals,
    unlisted_substitutes,
    with_bookings,
)
from xt_assets.stages.ingest.stray_points import without_stray_points
from xt_resources.frames import empty, in_order, with_unrecorded
from xt_resources.goals import IS_GOAL
from xt_resources.sources.contract import Reading
from xt_resources.sql import query
from xt_resources.tables.matches import EVENTS, PITCH_LENGTH, PITCH_WIDTH
from xt_resources.tables.pressure import EVENT_FRAMES, EVENT_PRESSURES
from xt_resources.tables.schema import Table

_HERE = Path(__file__).parent
_CHANGES = ("substitution_on", "substitution_off", "dismissal")
_EVENT = ["match_id", "event_no"]
_WHO_AND_WHEN = (*_EVENT, "period", "seconds", "team_id", "player_id", "type", "success")


class Cleaned(NamedTuple):
    matches: pl.DataFrame
    events: pl.DataFrame
    appearances: pl.DataFrame
    rejected_matches: pl.DataFrame


def _tidy(events: pl.DataFrame) -> pl.DataFrame:
    """In order, on the pitch, each with a time, and with kick-offs marked."""
    is_played = pl.col("type").is_in(["pass", "shot", "own_goal"])
    new_period = (pl.col("match_id") != pl.col("match_id").shift()) | (
        pl.col("period") != pl.col("period").shift()
    )
    # Whether the ball is waiting on the centre spot once this event is over.
    dead = pl.when(is_played).then(IS_GOAL).when(new_period.fill_null(True)).then(True).forward_fill()
    is_kick_off = (
        (new_period | dead.shift()).fill_null(True)
        & (pl.col("type") == "pass")
        & pl.col("restart").is_null()
        & ((pl.col("start_x") - PITCH_LENGTH / 2).abs() < 10)
    )
    return in_order(events, *_EVENT).with_columns(
        pl.col("start_x", "end_x").clip(0, PITCH_LENGTH),
        pl.col("start_y", "end_y").clip(0, PITCH_WIDTH),
        seconds=pl.coalesce("seconds", pl.when(new_period.fill_null(True)).then(0.0)).forward_fill(),
        restart=pl.when(is_kick_off).then(pl.lit("kick_off")).otherwise("restart"),
    )


def _without(frame: pl.DataFrame, rejected: pl.DataFrame) -> pl.DataFrame:
    return frame.filter(~pl.col("match_id").is_in(rejected["match_id"].to_list()))


def clean(reading: Reading) -> Cleaned:
    results, events, lineups = (
        _without(frame, reading.rejected_matches)
        for frame in (reading.results, reading.events, reading.lineups)
    )
    bookings, events = events.filter(type="booking"), events.filter(pl.col("type").ne_missing("booking"))
    events = with_keepers(_tidy(with_unrecorded(EVENTS, events)), lineups)
    backward = backward_spells(events)
    events, strays = without_stray_points(turn_round(events, backward))
    events = events.drop("by_keeper")
    unlisted = unlisted_substitutes(lineups, events)
    lineups = pl.concat([lineups, unlisted], how="diagonal_relaxed")
    clock = periods(events)
    lengths = clock.group_by("match_id").agg(seconds=pl.col("length").sum())
    timed = with_match_second(events.select(_WHO_AND_WHEN), clock)
    false_cards = false_dismissals(timed)
    changes = timed.filter(pl.col("type").is_in(_CHANGES)).join(
        false_cards, on=_EVENT, how="anti", maintain_order="left"
    )
    handling = timed.filter(pl.col("type").is_in(["save", "claim"]))
    appearances = query(
        _HERE / "appearances.sql", lineups=lineups, changes=changes, lengths=lengths, handling=handling
    )
    appearances = with_bookings(appearances, bookings)
    recorded = events.select("match_id", "period", "team_id", "type", "success", "start_x")
    faults = query(
        _HERE / "faults.sql", results=results, events=recorded, appearances=appearances, lengths=lengths
    )
    rejected = replace(reading, results=results, events=recorded, lineups=lineups).rejections()
    # Only the dismissal of a player on the pitch changes the numbers.
    sendings_off = changes.filter(type="dismissal").join(
        appearances.filter("sent_off"), on=["match_id", "player_id"], how="semi", maintain_order="left"
    )
    counted = sendings_off.unique(["match_id", "player_id"], keep="first")
    dismissals = events.select(*_EVENT, "type").with_row_index().filter(type="dismissal")
    uncounted = dismissals.join(counted, on=_EVENT, how="anti")["index"]
    events = events.filter(~pl.int_range(pl.len(), dtype=pl.UInt32).is_in(uncounted.implode()))
    matches = flags.with_flags(
        results.join(faults, on="match_id"),
        *([] if reading.flags is None else [reading.flags.select("match_id", "flag")]),
        flags.turned_round(backward, results),
        flags.stray_points(strays),
        flags.unlisted(unlisted, results),
        flags.played_on(false_cards, lineups),
        flags.off_the_pitch(acting_off_the_pitch(timed, appearances), results),
    )
    return Cleaned(
        _without(matches, rejected), _without(events, rejected), _without(appearances, rejected), rejected
    )


def around_the_ball(reading: Reading, matches: pl.DataFrame) -> list[pl.DataFrame]:
    """Give `event_pressures` and `event_frames`, for the matches that were kept."""
    is_kept = pl.col("match_id").is_in(matches["match_id"].implode())
    given = ((EVENT_PRESSURES, reading.pressures), (EVENT_FRAMES, reading.freeze_frames))
    return [empty(table) if rows is None else rows.filter(is_kept) for table, rows in given]


def text_ids(table: Table, rows: pl.DataFrame, texts: Mapping[int, str]) -> pl.DataFrame:
    """The provider's own text for each id of the rows that have any."""
    names = [name for name in table.names if name not in table.key]
    own = (
        pl.col(name.removeprefix("provider_"))
        .replace_strict(texts, default=None, return_dtype=pl.String)
        .alias(name)
        for name in names
    )
    return rows.select(*table.key, *own).filter(pl.any_horizontal(pl.col(names).is_not_null()))
