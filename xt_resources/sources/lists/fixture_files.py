"""Reading a list of fixtures and results: openfootball's JSON, football-data.co.uk's CSV, or a plain table."""

import json
import re
from collections.abc import Iterator
from datetime import datetime, time
from typing import Any, NamedTuple

import polars as pl

from xt_resources.errors import XtError
from xt_resources.sources.incoming import MB, Incoming
from xt_resources.sources.json_text import json_bytes
from xt_resources.sources.kinds import plain_head
from xt_resources.sources.tabular.cells import Cells
from xt_resources.sources.tabular.dates import day_comes_first, read_date
from xt_resources.sources.tabular.layouts import key
from xt_resources.sources.tabular.sheets import ROW, sheets

MOST_ROWS = 20_000
MOST_GOALS = 99
SIDES = ("home", "away")
ODDS = ("home_odds", "draw_odds", "away_odds")
OWN_LIST = "a fixture list"

_HOME = ("home_team", "home", "team1", "home_side", "home_club")
_AWAY = ("away_team", "away", "team2", "away_side", "away_club", "visitor")
_DATE = ("date", "kickoff", "day", "match_date", "datetime", "kickoff_time")
_GOALS = (
    ("home_goals", "home_score", "FTHG", "HG", "score1"),
    ("away_goals", "away_score", "FTAG", "AG", "score2"),
)
_SCORE = ("score", "result", "ft", "full_time")
_ROUND = ("round", "matchday", "matchweek", "gameweek", "week", "wk", "round_number")
# The sharpest first: closing odds, from Pinnacle, the market's average or Bet365, and then the earlier ones.
_BOOKS = ("PSC", "AvgC", "B365C", "PS", "Avg", "BbAv", "B365")
_ODDS = (ODDS, ("odds_home", "odds_draw", "odds_away"), *((f"{b}H", f"{b}D", f"{b}A") for b in _BOOKS))
_SCORE_TEXT = r"^(?:\(\d+\)\s*)?(\d{1,2})\s*[-\u2013\u2014\u2212:]\s*(\d{1,2})(?:\s*\(.*\)|\s*a\.?e\.?t\.?)?$"
_NO_SCORE = r"(?i)^(vs?\.?|p\s*-\s*p|[-\u2013:\s]+|postponed|cancell?ed|abandoned|tb[acd]|[hda])$"
_TIME = re.compile(r"(\d\d?)[:.h](\d\d)(?::\d\d)?\s*([ap])?", re.IGNORECASE)


class ListedFixtures(NamedTuple):
    # Each has its row's number, `kickoff`, `league`, `stage`, `round`, `group_name`, the `ODDS`, `has_extra_time`,
    # and each side's `team`, `goals` and `shoot_out`.
    matches: list[dict[str, Any]]
    publisher: str


def _recognise(header: list[str]) -> str | None:
    keys = set(map(key, header))
    return "fixtures" if all(keys & set(map(key, names)) for names in (_HOME, _AWAY)) else None


def _openfootball_rows(document: Any) -> Iterator[dict[str, Any]]:
    """Lay its matches out as a plain table's rows. Its older files keep them by round."""
    for round_ in document.get("rounds") or [{"matches": document["matches"]}]:
        for match in round_["matches"]:
            score = match.get("score") or {"ft": [match.get("score1"), match.get("score2")]}
            score = {"ft": score} if isinstance(score, list) else score
            is_void = match.get("status") in ("abandoned", "cancelled", "canceled", "postponed")
            goals = (None if is_void else score.get("et") or score.get("ft")) or (None, None)
            row = {name: match.get(name) for name in ("date", "time", "stage", "group")}
            row |= {"league": document.get("name"), "round": match.get("round") or round_.get("name")}
            row["extra_time"] = "yes" if score.get("et") else None
            for at, side in enumerate(SIDES):
                team = match[f"team{at + 1}"]
                row[f"{side}_team"] = team["name"] if isinstance(team, dict) else team
                row[f"{side}_goals"] = goals[at]
                row[f"{side}_shoot_out"] = (score.get("p") or (None, None))[at]
            yield {name: None if value is None else str(value) for name, value in row.items()}


def _openfootball(file: Incoming) -> pl.DataFrame:
    try:
        rows = list(_openfootball_rows(json.loads(json_bytes(file.read(10 * MB)))))
    except ValueError as error:
        raise XtError(f"its JSON is damaged ({error})") from error
    except (AttributeError, LookupError, TypeError) as error:
        raise XtError("it is not openfootball's JSON, whose matches each have a team1 and a team2") from error
    if not rows:
        raise XtError("it lists no match")
    return pl.DataFrame(rows, dict.fromkeys(rows[0], pl.String)).with_row_index(ROW, 1)


def _tables(file: Incoming) -> list[pl.DataFrame]:
    found = [sheet for sheet in sheets(file, _recognise) if sheet.source]
    if not found:
        raise XtError("it has no header with home_team and away_team, and is not openfootball's JSON")
    tables, rows = [], 0
    for batch in (batch for sheet in found for batch in sheet.batches):
        tables.append(batch)
        if (rows := rows + batch.height) > MOST_ROWS:
            break
    return tables


def _kickoffs(cells: Cells, day_first: bool | None) -> list[datetime | None]:
    dates, found = cells.text(*_DATE), {}
    for text in dates.drop_nulls().unique():
        try:
            found[text] = None if re.fullmatch("(?i)tb[acd]|postponed", text) else read_date(text, day_first)
        except XtError as error:
            cells.fault(dates == text, str(error), dates)
    kickoffs = []
    for text, clock in zip(dates, cells.text("time", "ko"), strict=True):
        day, told = found.get(text), _TIME.match(clock or "")
        if day and told and int(told[1]) < 24 and int(told[2]) < 60:
            hour = int(told[1]) % 12 + 12 * (told[3].lower() == "p") if told[3] else int(told[1])
            day = datetime.combine(day, time(hour, int(told[2])))
        kickoffs.append(day)
    return kickoffs


def _goals(cells: Cells) -> list[pl.Series]:
    if any(cells.find(*names) for names in _GOALS):
        goals = [cells.whole(*names) for names in _GOALS]
        cells.fault(goals[0].is_null() != goals[1].is_null(), "only one team's goals are given")
        for own in goals:
            cells.fault(~own.is_between(0, MOST_GOALS).fill_null(True), "which is not a score", own)
        return goals
    text = cells.text(*_SCORE)
    goals = [text.str.extract(_SCORE_TEXT, at).cast(pl.Int64, strict=False) for at in (1, 2)]
    is_bad = (goals[0].is_null() & ~text.str.contains(_NO_SCORE)).fill_null(False)
    cells.fault(is_bad, "which is not a score such as 2-1", text)
    return goals


def _odds(cells: Cells) -> list[tuple[float | None, ...]]:
    """Return each match's decimal odds from the best book that has all three."""
    books = [
        zip(*(cells.number(name) for name in names), strict=True) for names in _ODDS if cells.find(names[0])
    ]
    if not books:
        return [(None,) * 3] * len(cells)
    return [
        next((own for own in offers if all(each and each > 1 for each in own)), (None,) * 3)
        for offers in zip(*books, strict=True)
    ]


def _matches(cells: Cells, day_first: bool | None) -> list[dict[str, Any]]:
    home, away, goals = cells.text(*_HOME), cells.text(*_AWAY), _goals(cells)
    kickoffs = pl.Series(_kickoffs(cells, day_first), dtype=pl.Datetime)
    is_match = home.is_not_null() | away.is_not_null() | goals[0].is_not_null()
    cells.fault(is_match & (home.is_null() | away.is_null()), "a team is missing")
    cells.fault((home == away).fill_null(False), "a team plays itself")
    cells.fault(goals[0].is_not_null() & kickoffs.is_null(), "it has a score and no date")
    columns = {
        "row": cells.rows[ROW],
        "kickoff": kickoffs,
        "league": cells.text("league", "div", "division", "competition"),
        "stage": cells.text("stage"),
        "round": cells.text(*_ROUND),
        "group_name": cells.text("group", "group_name"),
        "has_extra_time": cells.text("extra_time").str.contains("(?i)^(y|t|1)").fill_null(False),
    }
    for side, teams, scored in zip(SIDES, (home, away), goals, strict=True):
        columns[f"{side}_team"] = teams.str.replace_all(r"\s+", " ").str.slice(0, 100)
        columns[f"{side}_goals"] = scored
        columns[f"{side}_shoot_out"] = cells.whole(f"{side}_shoot_out").clip(0, MOST_GOALS)
    odds = pl.DataFrame(_odds(cells), dict.fromkeys(ODDS, pl.Float64), orient="row")
    cells.check()
    return pl.DataFrame(columns).hstack(odds).filter(is_match).to_dicts()


def read_fixtures(file: Incoming) -> ListedFixtures:
    """Read every match of a file. An error's message is a cause, to put after the file's name."""
    is_json = plain_head(file.head()).startswith((b"{", b"["))
    tables = [Cells(rows) for rows in ([_openfootball(file)] if is_json else _tables(file))]
    if sum(map(len, tables)) > MOST_ROWS:
        raise XtError(f"it has over {MOST_ROWS:,} rows; save a season to a file")
    is_football_data = any(cells.find("Div") and cells.find("HomeTeam") for cells in tables)
    day_first = day_comes_first(day for cells in tables for day in cells.text(*_DATE).drop_nulls())
    if day_first is None and is_football_data:
        day_first = True
    matches = [match for cells in tables for match in _matches(cells, day_first)]
    if not matches:
        raise XtError("it lists no match")
    publisher = "football-data.co.uk" if is_football_data else OWN_LIST
    return ListedFixtures(matches, "openfootball" if is_json else publisher)
