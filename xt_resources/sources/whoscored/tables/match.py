"""A match from its rows: the teams, the home side, the date and the score, as far as the table has them."""

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

import msgspec
import polars as pl

from xt_resources.errors import XtError
from xt_resources.names.spelling import word_key
from xt_resources.sources.held import HeldMatch
from xt_resources.sources.placing import NO_DATE
from xt_resources.sources.tabular import flags
from xt_resources.sources.tabular.cells import Cells, as_id
from xt_resources.sources.tabular.dates import read_date
from xt_resources.sources.tabular.sheets import ROW
from xt_resources.sources.whoscored.pages import FINISHED, MatchCopy, stored_match
from xt_resources.sources.whoscored.tables.codes import QUALIFIERS, TYPES
from xt_resources.sources.whoscored.tables.events import CLOCK, CODE, read_events
from xt_resources.sources.whoscored.tables.layouts import team_ids
from xt_resources.sources.whoscored.tables.teams import as_events, team_sheet

_ID = ("game_id", "match_id")
_DATE = ("start_time", "start_date", "date", "game_date", "match_date", "kickoff")
_LAST_MINUTES = {1: 44, 2: 89, 3: 104, 4: 119}
_SHOTS = [TYPES[name] for name in ("MissedShots", "ShotOnPost", "SavedShot", "Goal")]
_SAY_MORE = "Save soccerdata's table with its index, or add the columns date and home_team_id"


def match_of(rows: Cells) -> pl.Series:
    return as_id(rows.text(*_ID, "game", *_DATE)).fill_null("")


def name_of(rows: Cells) -> str:
    return (rows.first("game", *_ID) or f"from row {rows.rows[ROW][0]}").removesuffix(".0")[:80]


def _kickoff(rows: Cells, advice: list[str]) -> datetime | None:
    game = re.match(r"\d{4}-\d\d-\d\d", rows.first("game") or "")
    if (text := rows.first(*_DATE) or (game and game[0]) or rows.first("timestamp")) is None:
        return None
    try:
        found = read_date(text)
    except XtError as error:
        advice.append(f"its date is {text[:40]!r}, {error}")
        return None
    if not (rows.find(*_DATE) or game):  # socceraction's is the kick-off plus the match clock.
        found -= timedelta(minutes=rows.whole("minute")[0] or 0, seconds=rows.number("second")[0] or 0)
    return found


def _goals(events: pl.DataFrame, teams: list[int]) -> dict[int, int]:
    is_own = pl.col("is_own_goal").fill_null(False) | pl.col("qualifiers").list.contains(
        QUALIFIERS["OwnGoal"]
    )
    goals = events.filter(CODE.eq(TYPES["Goal"]), pl.col("period") <= 4)
    return {team: goals.filter((pl.col("team_id") == team) != is_own).height for team in teams}


def _stated_home(rows: Cells, names: dict[int, str | None]) -> int | None:
    sides = pl.DataFrame({"team": team_ids(rows), "side": rows.text("h_a", "is_home").str.to_lowercase()})
    stated = {
        *sides.filter(pl.col("side").is_in(["h", "home", "true"]))["team"],
        team_ids(rows, "home_team_id")[0],
    }
    # soccerdata's `game` is like `2022-08-05 Crystal Palace-Arsenal`, and may spell one team another way.
    game, home = (
        word_key((rows.first("game") or "")[10:]),
        word_key(rows.first("home_team", "home_team_name") or ""),
    )
    for team, other in (names, reversed(names)):
        own, theirs = (word_key(names[each] or "") for each in (team, other))
        if (own and own == home) or (own and theirs and game == own + theirs):
            return team
        if not game.startswith(theirs) and (game.startswith(own) or game.endswith(theirs)) and own:
            stated.add(team)
    return next(iter(stated & set(names)), None)


def _period_ends(events: pl.DataFrame) -> list[dict[str, Any]]:
    """For a table stripped of the rows that have no player. A half that stops early gets none, and is rejected."""
    if (events["code"] == TYPES["End"]).any():
        return []
    last = events.filter(pl.col("minute") <= 200).group_by("period").agg(pl.all().sort_by(CLOCK, "at").last())
    return [
        {name: row[name] for name in ("period", "minute", "second", "team_id")}
        | {"at": row["at"] + 0.9, "code": TYPES["End"]}
        for row in last.iter_rows(named=True)
        if row["minute"] >= _LAST_MINUTES.get(row["period"], 1000)
    ]


def _as_json(events: pl.DataFrame) -> msgspec.Raw:
    def coded(name: str) -> pl.Expr:
        return pl.struct(value=name)

    qualifiers = pl.col("qualifiers").list.eval(pl.struct(type=pl.struct(value=pl.element())))
    listed = events.select(
        *("minute", "second", "x", "y", qualifiers),
        # Some tables have only the number that each team's events count up by.
        id=pl.when(pl.col("id").drop_nulls().is_unique().mean() > 0.99).then("id"),
        period=coded("period"),
        type=coded("code"),
        outcomeType=coded("outcome"),
        cardType=coded("card"),
        teamId="team_id",
        playerId="player_id",
        relatedPlayerId="related_player_id",
        endX="end_x",
        endY="end_y",
        goalMouthY="mouth_y",
        goalMouthZ="mouth_z",
        isOwnGoal="is_own_goal",
    )
    return msgspec.Raw(listed.write_json())


def _sides(
    rows: Cells, events: pl.DataFrame, names: dict[int, str | None], listed: HeldMatch, inferred: list[str]
) -> tuple[int, int, str]:
    """The home team, the away team and the score."""
    goals = _goals(events, list(names))
    stated = re.fullmatch(r"\D*(\d\d?)\D+(\d\d?)\D*(00)?", rows.first("score", "final_score") or "")
    home = _stated_home(rows, names) or listed.home_team_id
    if home not in names and stated and int(stated[1]) != int(stated[2]):
        home = next((team for team in names if goals[team] == int(stated[1])), None)
    if home is None or home not in names:
        # The teams need an order, in which nothing is read.
        home = [*events.filter(CODE.eq(TYPES["FormationSet"]))["team_id"], *names][0]
        inferred.append(flags.NO_HOME_SIDE)
    (away,) = set(names) - {home}
    inferred += [flags.COUNTED_SCORE] * (not stated)
    return home, away, f"{int(stated[1])} : {int(stated[2])}" if stated else f"{goals[home]} : {goals[away]}"


def from_rows(rows: Cells, known: Mapping[int, HeldMatch]) -> tuple[MatchCopy, list[str]]:
    """Also gives advice for the user. `known` has what the home knows of matches, by id."""
    inferred = [flags.FROM_A_TABLE]
    advice: list[str] = []
    events = read_events(rows, inferred, advice).with_columns(at=pl.int_range(pl.len()).cast(pl.Float64))
    names = dict(
        events.group_by("team_id", maintain_order=True).agg(pl.col("team").drop_nulls().first()).rows()
    )
    if len(names) != 2:
        raise XtError(
            "it has the events of one team only; import the whole table"
            if len(names) < 2
            else f"it has the events of {len(names)} teams; a table of several matches needs the column game_id"
        )
    if not events["code"].is_in(_SHOTS).any() or not (events["code"] == TYPES["Pass"]).any():
        raise XtError("it has no shots or no passes, so it is only part of a match; import the whole table")
    # Another number is the user's own, and not the site's.
    match_id = next((each for each in rows.whole(*_ID).drop_nulls()[:1] if 10**5 <= each < 10**12), None)
    listed = known.get(match_id or 0, HeldMatch())
    listed = listed if set(listed.teams or ()) == set(names) else HeldMatch()
    home, away, score = _sides(rows, events, names, listed, inferred)
    kickoff = _kickoff(rows, advice) or listed.kickoff
    inferred += [NO_DATE] * (not kickoff)
    if not kickoff or flags.NO_HOME_SIDE in inferred:
        advice.append(
            f"it does not give the {'date' if not kickoff else 'home side'}, which is flagged. {_SAY_MORE}"
        )
    for column, lacks in (("team", "teams"), ("player", "players")):
        if events[column].null_count() == events.height:
            inferred.append(f"it names no {lacks}")
            advice.append(f"it names no {lacks}, so they go by their ids. Add the column {column}_name")
    added = _period_ends(events)
    inferred += ["its halves are taken to end with their last events"] * bool(added)
    data: dict[str, Any] = {"startTime": kickoff, "score": score, "statusCode": FINISHED}
    for side, team in (("home", home), ("away", away)):
        sheet, changes = team_sheet(events.filter(team_id=team), inferred)
        added += as_events(changes, team, events)
        data[side] = {"teamId": team, "name": names[team] or _held_name(team, known), **sheet}
    if added:
        events = pl.concat([events, pl.DataFrame(added)], how="diagonal_relaxed").sort(
            "at", maintain_order=True
        )
    data["events"] = _as_json(events)
    data["fromTable"] = {"inferred": list(dict.fromkeys(inferred)), "rows": rows.given()}
    return replace(stored_match(msgspec.json.encode(data)), match_id=match_id), advice


def _held_name(team: int, known: Mapping[int, HeldMatch]) -> str | None:
    sides = (
        side
        for each in known.values()
        for side in ((each.home_team_id, each.home_team), (each.away_team_id, each.away_team))
    )
    return next((name for team_id, name in sides if team_id == team), None)
