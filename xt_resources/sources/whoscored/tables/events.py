"""A match's rows as Opta's codes, from soccerdata's, socceraction's or a scraper's columns."""

import numpy as np
import polars as pl

from xt_resources.errors import XtError
from xt_resources.names.spelling import word_key
from xt_resources.sources.tabular.cells import YES_OR_NO, Cells, as_number
from xt_resources.sources.whoscored.tables import layouts
from xt_resources.sources.whoscored.tables.codes import (
    CARDS,
    OUTCOMES,
    PERIODS,
    QUALIFIERS,
    TYPES,
    or_numbers,
)

PERIOD = ("period", "period_id", "period_display_name", "period_value")
TYPE = ("type_id", "type", "type_display_name", "type_value")
OUTCOME = ("outcome_type", "outcome", "outcome_type_display_name", "outcome_type_value")
_NEEDED = (
    PERIOD,
    TYPE,
    OUTCOME,
    ("minute",),
    ("player_id",),
    ("x", "start_x"),
    ("y", "start_y"),
)
_KICK_OFF_MINUTES = {1: 0, 2: 45, 3: 90, 4: 105}
# The qualifiers whose values are needed.
_VALUES = {
    "pass_end_x": "PassEndX",
    "pass_end_y": "PassEndY",
    "mouth_y": "GoalMouthY",
    "mouth_z": "GoalMouthZ",
    "squad": "InvolvedPlayers",
    "formation": "TeamFormation",
    "slots": "TeamPlayerFormation",
    "shirts": "JerseyNumber",
}

CODE, CLOCK = pl.col("code"), pl.col("minute") * 60 + pl.col("second").fill_null(0)


def _display_name(rows: Cells, *names: str) -> pl.Series:
    """A frame made straight from the JSON still has `{'value': 1, 'displayName': 'Pass'}`."""
    text = rows.text(*names)
    return text.str.extract(r"""displayName['"]: ?['"](\w+)""").fill_null(text)


def _qualifiers(rows: Cells) -> pl.DataFrame:
    """Each row's codes, and the values that are needed. The text is only searched, which is quick and bounded.

    One is written `{'type': {'value': 140, ...}, 'value': '29.2'}`, `{'type': 'PassEndX', 'value': '29.2'}`
    or `140: '29.2'`.
    """
    typed = layouts.qualifiers_as_text(rows)
    text = typed.str.replace_all('"', "'", literal=True).str.replace_all("\xa0", " ", literal=True)
    is_list = text.str.contains(r"(?s)^(\[\s*(\{.*'type'.*\}\s*)?\]|\{\s*('?\d+'?:.*)?\})$")
    rows.fault(
        ~is_list | text.str.contains("...", literal=True), "which is not a whole list of qualifiers", typed
    )
    item, plain = pl.col("item"), {name: str(code) for name, code in QUALIFIERS.items()}
    items = text.str.extract_all(r"\{'[tv][^{}]*(\{[^{}]*\}[^{}]*)?\}|\d+'?: ?('[^']*'|[\w.]+)")
    listed = items.to_frame("item").with_row_index("at").explode("item").drop_nulls()
    kind = item.str.extract(r"'type': ?\{[^}]*'value': ?(\d+)").fill_null(item.str.extract(r"^(\d+)"))
    kind = kind.fill_null(item.str.extract(r"'type': ?'(\w+)'").replace_strict(plain, default=None))
    value = item.str.replace(r"'type': ?\{[^}]*\}", "").str.extract(r"(?:'value'|^\d+'?): ?'?([\d., -]+)")
    meanings = listed.select(item.unique()).select(item, code=kind.cast(pl.Int32, strict=False), value=value)
    found = (
        listed.join(meanings.drop_nulls("code"), on="item", maintain_order="left")
        .group_by("at")
        .agg(
            qualifiers=CODE,
            **{
                column: pl.col("value").filter(CODE.eq(QUALIFIERS[name])).first()
                for column, name in _VALUES.items()
            },
        )
    )
    every = pl.DataFrame({"at": pl.int_range(len(rows), dtype=pl.UInt32, eager=True)})
    found = every.join(found, on="at", how="left", maintain_order="left")
    return found.drop("at").with_columns(
        pl.col("qualifiers").fill_null([]), *map(as_number, found.select(list(_VALUES)[:4]))
    )


def _on_optas_pitch(events: pl.DataFrame, inferred: list[str]) -> pl.DataFrame:
    """People rescale the columns to metres or to StatsBomb's pitch. The qualifiers still have a pass's true end."""
    is_rescaled = False
    for axis in "xy":
        ends = events[f"pass_end_{axis}", f"end_{axis}"].filter(events["code"] == TYPES["Pass"])
        true, written = ends.drop_nulls().to_numpy().T
        if len(set(true)) > 10 and np.median(abs(true - written)) > 0.5:
            scale, shift = np.polyfit(true, written, 1)
            if abs(scale) > 0.001 and np.median(abs(true * scale + shift - written)) < 0.5:
                events = events.with_columns(((pl.col(axis, f"end_{axis}") - shift) / scale).round(1))
                is_rescaled = True
    inferred += ["its coordinates had been rescaled, and are scaled back"] * is_rescaled
    return events


def _on_the_match_clock(events: pl.DataFrame) -> pl.DataFrame:
    """socceraction's minutes run on through stoppage time, so its second half may start at 48."""
    minute, period = pl.col("minute"), pl.col("period")
    is_timed = minute <= 200
    began = pl.coalesce(minute.filter(CODE.eq(TYPES["Start"]), is_timed).min(), minute.min()).over("period")
    usual = period.replace_strict(_KICK_OFF_MINUTES, default=None)
    return events.with_columns(
        pl.when(is_timed, period.is_between(2, 4)).then(minute - began + usual).otherwise(minute)
    )


def _in_order(events: pl.DataFrame, inferred: list[str]) -> pl.DataFrame:
    """The site's order is finer than its clock, so it stays unless the rows were sorted by something else."""
    events = events.sort("period", maintain_order=True)
    steps = events.filter(pl.col("period") <= 4, pl.col("player_id").is_not_null()).select(CLOCK.diff())
    if (steps.to_series() < 0).sum() < 0.01 * events.height + 10:
        return events
    inferred.append("its rows were out of order, and are sorted by the clock")
    return events.sort("period", CLOCK, "id", maintain_order=True)


def read_events(rows: Cells, inferred: list[str], advice: list[str]) -> pl.DataFrame:
    if lacking := [
        names[0].removesuffix("_id") if names[1:] else names[0] for names in _NEEDED if not rows.find(*names)
    ]:
        raise XtError(f"it is a table of WhoScored's events, but lacks the column {', '.join(lacking)}")
    kinds = _display_name(rows, *TYPE)
    known, typed = {word_key(name): code for name, code in TYPES.items()}, kinds.drop_nulls().unique()
    by_name = pl.Series([known.get(word_key(each)) for each in typed.to_list()], dtype=pl.Float64)
    meant = as_number(typed).fill_null(by_name).cast(pl.Int32, strict=False)
    codes = kinds.replace_strict(typed, meant, default=None, return_dtype=pl.Int32)
    # Such as the carries that some scripts add.
    if added := sorted(set(kinds.filter(codes.is_null()).drop_nulls())):
        advice.append(f"rows of a type that is not WhoScored's are left out: {', '.join(added[:5])[:100]}")
    rows = Cells(rows.rows.filter(is_kept := codes.is_not_null() | kinds.is_null()))
    events = pl.DataFrame(
        {
            "id": rows.number("id", "event_id"),
            "period": rows.word(or_numbers(PERIODS), text=_display_name(rows, *PERIOD)),
            "minute": rows.whole("minute"),
            "second": rows.number("second").cast(pl.Int64, strict=False),
            **layouts.teams_and_players(rows, inferred),
            "related_player_id": rows.whole("related_player_id"),
            "code": codes.filter(is_kept),
            "outcome": rows.word(or_numbers(OUTCOMES), text=_display_name(rows, *OUTCOME)),
            "card": rows.word(
                or_numbers(CARDS), text=_display_name(rows, "card_type", "card_type_display_name")
            ),
            "is_own_goal": rows.word(YES_OR_NO, "is_own_goal"),
            "x": rows.number("x", "start_x"),
            "y": rows.number("y", "start_y"),
            "end_x": rows.number("end_x"),
            "end_y": rows.number("end_y"),
        }
    ).hstack(_qualifiers(rows))
    events = _on_optas_pitch(events, inferred)
    for column, name in (
        ("code", "type"),
        ("period", "period"),
        ("minute", "minute"),
        ("team_id", "team_id"),
    ):
        rows.fault(
            events[column].is_null() & (events["code"] != TYPES["OffsideGiven"]).fill_null(True),
            f"it has no {name}",
        )
    for axis in "xy":
        rows.fault(
            ~events[axis].is_between(-3, 103),
            "but the pitch runs from 0 to 100",
            rows.text(axis, f"start_{axis}"),
        )
        rows.fault(events[axis].is_null() & events["code"].is_in([1, 13, 14, 15, 16]), f"it has no {axis}")
    rows.check()
    if rows.find("period_id") and rows.find("start_x"):
        # socceraction gives every event an end, if only its start.
        events = _on_the_match_clock(events).with_columns(end_x=None, end_y=None)
    events = events.with_columns(
        end_x=pl.coalesce("pass_end_x", "end_x"),
        end_y=pl.coalesce("pass_end_y", "end_y"),
        player_id=pl.col("player_id").replace(0, None),
    )
    # Tables that were joined may hold a match twice.
    once = events.unique(pl.exclude("qualifiers"), keep="first", maintain_order=True)
    if once.height < 0.99 * events.height:
        advice.append("rows that are repeated count once")
    events = _in_order(once.drop_nulls(["period", "minute", "team_id"]), inferred)
    if events["qualifiers"].list.len().sum() > 0:
        return events
    inferred.append(layouts.NO_QUALIFIERS)
    advice.append(f"{layouts.NO_QUALIFIERS}. Import the match's own file to replace it")
    return layouts.with_qualifiers_by_place(events)
