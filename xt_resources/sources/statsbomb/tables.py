"""From statsbombpy's or mplsoccer's table back to StatsBomb's own events, which are then read as any others."""

import re
from contextlib import suppress
from typing import Any

import msgspec
import polars as pl

from xt_resources.errors import XtError
from xt_resources.ids import number_of
from xt_resources.names.spelling import word_key
from xt_resources.sources.statsbomb.flat_tables import as_statsbombpy
from xt_resources.sources.statsbomb.store import FROM_TABLE, is_from_table
from xt_resources.sources.tabular import flags
from xt_resources.sources.tabular.cells import YES_OR_NO, Cells, as_id, as_number, python_value
from xt_resources.sources.tabular.lineups import lineup
from xt_resources.sources.tabular.sheets import ROW
from xt_resources.text import slug

Event = dict[str, Any]

# statsbombpy puts the name of one of these before each of its fields, as in `pass_end_location`.
_PARTS = (
    *(
        "50_50",
        "bad_behaviour",
        "ball_receipt",
        "ball_recovery",
        "block",
        "carry",
        "clearance",
        "dribble",
        "duel",
    ),
    *(
        "foul_committed",
        "foul_won",
        "goalkeeper",
        "injury_stoppage",
        "interception",
        "miscontrol",
        "pass",
        "shot",
    ),
    *("substitution", "tactics"),
)
_NAMED = ("type", "play_pattern", "team", "possession_team", "player", "position")
_PLAIN = (
    *("id", "index", "period", "timestamp", "location", "obv_total_net"),
    *("duration", "under_pressure", "counterpress"),
)
_NEEDED = ("type", "index", "period", "timestamp", "team", "player")
# In the order of StatsBomb's ids, by which the line-ups give them.
_POSITIONS = (
    "Goalkeeper, Right Back, Right Center Back, Center Back, Left Center Back, Left Back, Right Wing Back, "
    "Left Wing Back, Right Defensive Midfield, Center Defensive Midfield, Left Defensive Midfield, Right Midfield, "
    "Right Center Midfield, Center Midfield, Left Center Midfield, Left Midfield, Right Wing, "
    "Right Attacking Midfield, Center Attacking Midfield, Left Attacking Midfield, Left Wing, "
    "Right Center Forward, Center Forward, Left Center Forward, Secondary Striker"
)
_SPOTS = {name: spot for spot, name in enumerate(_POSITIONS.split(", "), 1)}


def match_of(rows: Cells) -> pl.Series:
    return as_id(rows.text("match_id", "game_id")).fill_null("")


def _path(column: str) -> list[str] | None:
    """Where in an event the column's value goes. None for one that no rule reads, such as the user's own."""
    name = slug(column).replace("-", "_")
    part = next((each for each in _PARTS if name == each or name.startswith(f"{each}_")), None)
    field = name.removeprefix(part or "").strip("_").removesuffix("_name")
    if part:
        is_unread = field.endswith(("_x", "_y", "_z"))
        is_named_id = field.endswith("_id") and field not in ("key_pass_id", "assisted_shot_id")
        return (
            None if is_unread else [part, field[:-3], "id"] if is_named_id else [*filter(None, (part, field))]
        )
    if field.removesuffix("_id") in _NAMED:
        return [field[:-3], "id"] if field.endswith("_id") else [field]
    return [field] if field in _PLAIN else None


def _times(rows: Cells, text: pl.Series) -> pl.Series:
    """A spreadsheet saves 00:20:33.192 as 20:33.2."""
    parts = text.str.extract_groups(r"(?:(\d\d?):)?(\d\d?):(\d\d?(?:[.,]\d+)?)$").struct.unnest()
    hours, minutes, seconds = map(as_number, parts)
    nanoseconds = ((hours.fill_null(0) * 3600 + minutes * 60 + seconds) * 1e6).round() * 1000
    times = nanoseconds.cast(pl.Int64).cast(pl.Time, strict=False).dt.to_string("%T%.3f")
    return rows.checked(text, times, "which is not a time")


def _values(rows: Cells, column: str, path: list[str]) -> list[Any]:
    text, field = rows.text(column), path[-1]
    if field == "timestamp":
        return _times(rows, text).to_list()
    if field in ("index", "period") or (field == "id" and path[1:]):
        return rows.whole(column).to_list()
    if field.endswith("location"):
        points = text.str.extract_all(r"-?\d+\.?\d*(e[+-]?\d+)?").cast(pl.List(pl.Float64))
        rows.fault(~points.list.len().is_between(2, 3), "which is not a place such as [60.0, 40.0]", text)
        return points.to_list()
    typed = text.drop_nulls().unique()
    if field == "freeze_frame":  # A spreadsheet may cut one short, which costs only that frame.
        frames = (each and python_value(each) for each in text)
        return [each if isinstance(each, list) else None for each in frames]
    if field in (*_PARTS, "lineup"):
        nested = {each: python_value(each) for each in typed}
        broken = [each for each, value in nested.items() if not isinstance(value, dict | list)]
        rows.fault(text.is_in(broken), "which is cut off or is not Python's text for a dict", text)
        return list(map(nested.get, text))
    if field == "id" or field.endswith("_id"):
        return text.to_list()
    if all(YES_OR_NO.get(word_key(each)) is not None for each in typed[:10]):
        return rows.word(YES_OR_NO, column).to_list()
    if field == "statsbomb_xg" or (field not in _NAMED and not as_number(typed).has_nulls()):
        return rows.number(column).to_list()
    return [name and {"name": name} for name in text]


def _with_usual_spelling(rows: Cells) -> Cells:
    """Spell each type as most of its rows do, so that one which was typed again by hand is not passed over."""
    if (column := rows.find("type", "type_name")) is None:
        return rows
    counts = rows.text(column).drop_nulls().alias("type").value_counts().sort("count", "type")
    usual = {word_key(each): each for each in counts["type"]}
    spellings = {each: usual[word_key(each)] for each in counts["type"]}
    return Cells(rows.rows.with_columns(rows.text(column).replace(spellings)))


def read_events(rows: Cells) -> list[Event]:
    rows = as_statsbombpy(_with_usual_spelling(rows))
    events: list[Event] = [{} for _ in range(len(rows))]
    paths = {column: path for column in rows.rows.drop(ROW).columns if (path := _path(column))}
    if lacking := [name for name in (*_NEEDED, "location") if [name] not in paths.values()]:
        raise XtError(f"it is a table of StatsBomb's events, but lacks the column {', '.join(lacking)}")
    # A name makes the object that its id then goes in.
    for column, (*outer, field) in sorted(paths.items(), key=lambda each: len(each[1])):
        for event, value in zip(events, _values(rows, column, [*outer, field]), strict=True):
            if value is not None:
                for name in outer:
                    event = event.setdefault(name, {}) if isinstance(event.get(name, {}), dict) else {}
                event[field] = value
    for spot in (event["position"] for event in events if isinstance(event.get("position"), dict)):
        spot.setdefault("id", _SPOTS.get(str(spot.get("name"))))
    for name in _NEEDED[:-1]:
        rows.fault(pl.Series([name not in event for event in events]), f"it has no {name}")
    rows.check()
    # Tables that were joined may hold a match twice.
    once = {(event["index"], event.get("id")): event for event in events}
    return sorted(once.values(), key=lambda event: event["index"])


def _inside(value: Any, *path: str) -> Any:
    for name in path:
        value = value.get(name) if isinstance(value, dict) else None
    return value


def _give_ids(events: list[Event], inferred: list[str]) -> None:
    """Older versions of statsbombpy keep only the names, whose ids are then found elsewhere in the table."""
    mentions: list[tuple[Any, Any]] = []
    for event in events:
        team = _inside(event, "team", "name")
        starters = _inside(event, "tactics", "lineup")
        players = [event.get("player"), _inside(event, "substitution", "replacement")]
        players += [_inside(each, "player") for each in (starters if isinstance(starters, list) else ())]
        mentions += [
            ("", event["team"]),
            ("", event.get("possession_team")),
            *((team, each) for each in players),
        ]
    named = [
        ((word_key(str(team)), word_key(str(each.get("name")))), each)
        for team, each in mentions
        if isinstance(each, dict)
    ]
    ids = {who: each["id"] for who, each in named if each.get("id") is not None}
    for who, each in named:
        if each.get("id") is None:
            each["id"] = ids.get(who) or number_of(f"statsbomb {who}")
            inferred += ["it lacks some ids, which are made from the names"] * (who not in ids)


def _team_sheets(events: list[Event], inferred: list[str]) -> list[Event]:
    """The `Starting XI` events, for a table that was stripped of them or of their line-ups."""
    sheets: list[Event] = []
    firsts = {event["team"]["id"]: event for event in reversed(events)}
    for first in sorted(firsts.values(), key=lambda event: event["index"]):
        own = [event for event in events if event["team"]["id"] == first["team"]["id"] and "player" in event]
        # Cards go to the bench too, where a player has no position.
        own = [event for event in own if _inside(event, "type", "name") != "Bad Behaviour"]
        arrivals = {_inside(event, "substitution", "replacement", "id") for event in own}
        seen = {event["player"]["id"]: event for event in reversed(own)}
        starters = lineup(
            (event["player"]["id"], 0, "") for event in own if event["player"]["id"] not in arrivals
        )
        listed = [
            {
                "player": seen[each]["player"],
                "position": {"id": _SPOTS.get(_inside(seen[each], "position", "name"))},
            }
            for each in starters.starters
        ]
        when = {"index": len(sheets), "period": 1, "timestamp": "00:00:00.000", "team": first["team"]}
        sheets.append(when | {"type": {"name": "Starting XI"}, "tactics": {"lineup": listed}})
    inferred.append(flags.LINEUPS)
    return sheets


def from_rows(rows: Cells) -> tuple[bytes, list[int]]:
    """The match as a file of events, and its id if the table has it."""
    events, inferred = read_events(rows), [flags.FROM_A_TABLE]
    _give_ids(events, inferred)
    kinds = [_inside(event, "type", "name") for event in events]
    if len({event["index"] for event in events}) < 0.9 * len(events):
        raise XtError("it holds several matches, and needs the column match_id to tell them apart")
    if len({event["team"]["id"] for event in events}) != 2 or not {"Pass", "Shot"} <= set(kinds):
        raise XtError(
            "it lacks a team, the passes or the shots, so it is only part of a match; import the whole table"
        )
    if (
        sum(
            kind == "Starting XI" and bool(_inside(event, "tactics", "lineup"))
            for kind, event in zip(kinds, events, strict=True)
        )
        != 2
    ):
        sheets = _team_sheets(events, inferred)
        events = sheets + [event for kind, event in zip(kinds, events, strict=True) if kind != "Starting XI"]
    if "Half End" not in kinds:
        raise XtError("it lacks the Half End rows, which show that a match is whole; import the whole table")
    events[0] = {FROM_TABLE: {"inferred": list(dict.fromkeys(inferred)), "rows": rows.given()}, **events[0]}
    match_id = match_of(rows)[0]
    try:
        return msgspec.json.encode(events), [int(match_id)] if re.fullmatch(r"[0-9]{1,15}", match_id) else []
    except (TypeError, OverflowError) as error:
        raise XtError("a cell holds Python text that is not StatsBomb's data") from error


def with_pressure(content: bytes) -> bytes:
    """Make events again from the rows that they hold, if they were stored before pressure was read from tables."""
    if not is_from_table(content) or b'"under_pressure":' in content or b"under_pressure" not in content:
        return content
    with suppress(XtError, KeyError):
        given = msgspec.json.decode(content)[0][FROM_TABLE]["rows"]
        return from_rows(Cells.from_given(given))[0]
    return content
