"""From a table of Understat's shots back to the site's reply for each match."""

from collections import defaultdict

import msgspec
import polars as pl

from xt_resources.competitions import running_season
from xt_resources.errors import XtError
from xt_resources.names.spelling import word_key
from xt_resources.sources.tabular.cells import Cells, as_id
from xt_resources.sources.tabular.dates import read_date
from xt_resources.sources.tabular.layouts import key
from xt_resources.sources.understat.reading import RESULTS, SITUATIONS

_SIDES = {"h": "h", "home": "h", "a": "a", "away": "a"}
# The site's own name for each, and worldfootballR's.
_NEEDED = {
    "minute": ("minute",),
    "xG": ("xg",),
    "result": ("result",),
    "situation": ("situation",),
    "h_a": ("h_a", "home_away"),
    "match_id": ("match_id",),
    "h_team": ("h_team", "home_team"),
    "a_team": ("a_team", "away_team"),
    "h_goals": ("h_goals", "home_goals"),
    "a_goals": ("a_goals", "away_goals"),
    "date": ("date",),
}


def match_of(rows: Cells) -> pl.Series:
    return as_id(rows.text("match_id")).fill_null("")


def _side(rows: Cells) -> pl.Series:
    """A table that was joined from several may have each of the two columns filled in some rows only."""
    first, second = (rows.word(_SIDES, name) for name in _NEEDED["h_a"])
    return first.fill_null(second)


def home_team(rows: Cells) -> str:
    return rows.first(*_NEEDED["h_team"]) or ""


def opponents(matches: list[Cells]) -> dict[str, set[str]]:
    """Return the teams that each home team meets, and itself."""
    met: dict[str, set[str]] = defaultdict(set)
    for rows in matches:
        met[home_team(rows)] |= {home_team(rows), rows.first(*_NEEDED["a_team"]) or ""}
    return met


def check_header(header: list[str]) -> None:
    keys = set(map(key, header))
    if lacking := [name for name, columns in _NEEDED.items() if keys.isdisjoint(map(key, columns))]:
        raise XtError(f"it is a table of Understat's shots, but lacks the column {', '.join(lacking)}")


def read_shots(rows: Cells) -> pl.DataFrame:
    """Return the rows under the site's names. Raises `XtError` if a row is bad."""
    shots = pl.DataFrame(
        {
            **{name: rows.whole(*_NEEDED[name]) for name in ("minute", "match_id", "h_goals", "a_goals")},
            **{name: rows.text(*_NEEDED[name]) for name in ("h_team", "a_team", "date")},
            **{name: rows.number(name) for name in ("xG", "X", "Y")},
            "result": rows.word({name: name for name in RESULTS}, "result"),
            "situation": rows.word({name: name for name in SITUATIONS}, "situation"),
            "h_a": _side(rows),
            "player_id": rows.whole("player_id"),
            "player": rows.text("player"),
            "season": rows.text("season").str.extract(r"^(20\d\d)").cast(pl.Int64),
        }
    )
    for name in _NEEDED:
        rows.fault(shots[name].is_null(), f"it has no {name}")
    rows.fault(~shots["xG"].is_between(0, 1), "but it must be from 0 to 1", rows.text("xg"))
    rows.check()
    return shots


def as_reply(rows: Cells, day_first: bool | None) -> bytes:
    """Return one match's rows as the site's reply. It has no rosters, and so no red cards."""
    shots = read_shots(rows)
    if len({word_key(name) for name in (*shots["h_team"], *shots["a_team"])}) != 2:
        raise XtError("its rows do not all name the same two teams")
    try:
        kickoff = read_date(shots["date"][0], day_first)
    except XtError as error:
        raise XtError(f"its date is {shots['date'][0][:40]!r}, {error}") from error
    year = int(running_season(kickoff.date())[:4])
    shots = shots.with_columns(pl.col("season").fill_null(year), date=pl.lit(kickoff.isoformat(" ")))
    return msgspec.json.encode({"shots": {side: shots.filter(h_a=side).to_dicts() for side in "ha"}})
