"""Impect's feeds through kloppy."""

import re
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from itertools import pairwise
from typing import Any

from xt_resources.errors import XtError
from xt_resources.sources.feeds import mapping
from xt_resources.sources.feeds.births import birth_dates
from xt_resources.sources.feeds.documents import Document, for_kloppy
from xt_resources.sources.feeds.feed import Feed, FeedFile, FeedMatch, FeedPlayer, Row
from xt_resources.sources.player_facts import listed_foot

EVENTS, LINEUPS, SQUADS, PLAYERS = "file of events", "file of line-ups", "list of squads", "list of players"
COMPETITIONS = "list of competitions or countries"
# Impect grades pressure from 0 to 100. From here it marks about as many passes as StatsBomb's flag does.
PRESSED_FROM = 70
_HEIGHTS = {"LOW_PASS": "ground", "LOW_CROSS": "ground", "SHORT_AERIAL_PASS": "low"}
_HIGH_BALLS = ("DIAGONAL_PASS", "CHIPPED_PASS", "HIGH_CROSS")
_PASSES = ("PASS", "KICK_OFF", "THROW_IN", "FREE_KICK", "GOAL_KICK", "CORNER")
_KEEPERS = ("GK_CATCH", "GK_SAVE")
# BANK is the bench.
_POSITIONS = (
    "BANK UNKNOWN GOALKEEPER CENTRAL_DEFENDER LEFT_WINGBACK_DEFENDER RIGHT_WINGBACK_DEFENDER DEFENSE_MIDFIELD "
    "CENTRAL_MIDFIELD ATTACKING_MIDFIELD LEFT_WINGER RIGHT_WINGER CENTER_FORWARD"
)


def _data(document: Document) -> Any:
    """The API wraps each reply, and the open data does not."""
    return document["data"] if isinstance(document, dict) and "data" in document else document


def _text(value: object) -> str | None:
    return value.strip() or None if isinstance(value, str) else None


def _lists_competitions(first: Any) -> bool:
    return "fifaName" in first or {"competition", "season"} <= set(first)


def _league_name(competition: dict[str, Any]) -> str | None:
    """Return a competition's name. A women's league may have the very name of the men's."""
    name = (_text(competition.get("name")) or "").replace("1. Bundesliga", "Bundesliga")
    is_unmarked = competition.get("gender") == "FEMALE" and not re.search(
        "(?i)women|frauen|femin|femen", name
    )
    return f"{name} Women" if name and is_unmarked else name or None


def _births(listed: list[Any]) -> tuple[dict[str, date], str | None]:
    return birth_dates({str(each["id"]): each.get("birthdate") for each in listed})


def _check_changes(lineups: Any) -> None:
    """kloppy takes whatever is not exactly BANK for a place on the pitch, and the minutes would be wrong."""
    for change in (*lineups["squadHome"]["substitutions"], *lineups["squadAway"]["substitutions"]):
        for name in ("fromPosition", "toPosition"):
            word = str(change[name] or "UNKNOWN")
            change[name] = word.strip().upper()
            if change[name] not in _POSITIONS.split():
                raise XtError(
                    f"a substitution has {word[:40]!r} as its {name}, which is neither BANK nor a position"
                )


class _ImpectAmender:
    def __init__(self, events: list[Any], squads: list[str]) -> None:
        self.following = {one["id"]: other for one, other in pairwise(events)}
        self.preceding = {other["id"]: one for one, other in pairwise(events)}
        self.opponents = dict(zip(squads, reversed(squads), strict=True))

    def _shot(self, row: Row, raw: Any) -> None:
        following, target = (
            self.following.get(raw["id"], {}).get("actionType"),
            raw["shot"].get("targetPoint"),
        )
        if raw["result"] == "SUCCESS":
            mapping.as_shot(row, "goal")
        elif following == "BLOCK":
            mapping.as_shot(row, "blocked")
        elif following in _KEEPERS and not target:
            mapping.as_shot(row, "saved")
        if target:
            row.goal_y, row.goal_z = target["y"], target["z"]

    def _is_played_first_time(self, raw: Any) -> bool:
        """Say whether the ball is won by the very touch that clears it or heads it on, which is one action."""
        following = self.following.get(raw["id"], {})
        return following.get("player") == raw["player"] and (
            following["actionType"] == "CLEARANCE" or raw["action"] == following["action"] == "HEADER"
        )

    def _just_before(self, raw: Any) -> Iterator[Any]:
        """Yield the last event, and the one before it if the last only deflected the ball."""
        yield (last := self.preceding.get(raw["id"], {}))
        if last.get("actionType") == "BLOCK":
            yield self.preceding.get(last["id"], {})

    def _loses_control(self, raw: Any) -> bool:
        """Say whether the ball runs out of play or to an opponent, with no duel or foul."""
        following = self.following.get(raw["id"], {})
        is_theirs = following.get("squadId") != raw["squadId"] and not following.get("duel")
        kind = following.get("actionType")
        return kind == "OUT" or (is_theirs and kind in ("LOOSE_BALL_REGAIN", "INTERCEPTION", "GK_CATCH"))

    def __call__(self, row: Row, event: mapping.Event) -> Iterator[Row]:
        if (raw := event.raw_event) is None:
            yield row
            return
        kind, opponents = raw["actionType"], self.opponents.get(row.team_id or "")
        if raw.get("pressure") is not None and row.team_id == str(raw["squadId"]):
            row.under_pressure = raw["pressure"] >= PRESSED_FROM
        if row.team_id and row.team_id != str(raw["squadId"]):  # The loser of a duel, at the winner's place.
            mapping.turn_round(row)
            if kind == "GROUND_DUEL":
                return
        elif kind == "GROUND_DUEL":
            yield mapping.beside(row, "dispossessed", False, (opponents, raw["duel"]["playerId"]))
        elif row.type == "shot":
            self._shot(row, raw)
        elif row.type == "pass":
            row.is_long_ball = raw["action"] in _HIGH_BALLS
            row.pass_height = "high" if row.is_long_ball else _HEIGHTS.get(raw["action"])
            if raw["result"] not in ("SUCCESS", "FAIL"):
                receiver = raw["pass"]["receiver"]
                row.success = receiver["type"] == "TEAMMATE" if receiver else False if raw["end"] else None
        elif row.type in ("recovery", "interception") and self._is_played_first_time(raw):
            return
        elif kind == "GK_SAVE" and not any(each.get("shot") for each in self._just_before(raw)):
            row.type, row.keeper_action = "clearance", "punch"
        elif row.type == "clearance" and raw["end"]:
            end = raw["end"]["adjCoordinates"]
            row.end_x, row.end_y = end["x"] + mapping.PITCH_LENGTH / 2, end["y"] + mapping.PITCH_WIDTH / 2
        elif kind == "GK_CATCH":
            row.type, row.keeper_action = "catch", None
        elif kind == "RECEPTION" and (raw["duel"] or {}).get("duelType") == "AERIAL_DUEL":
            yield mapping.beside(row, "aerial", False, (opponents, raw["duel"]["playerId"]))
            yield mapping.beside(row, "aerial")
        elif kind == "FOUL" and raw.get("fouledPlayerId"):
            yield mapping.beside(row, "foul_won", True, (opponents, raw["fouledPlayerId"]))
        yield row
        if kind in ("RECEPTION", "DRIBBLE") and self._loses_control(raw):
            touch = mapping.beside(row, "touch", False)
            if row.end_x is not None:
                touch.start_x, touch.start_y = row.end_x, row.end_y
                touch.seconds += raw["duration"] or 0
            yield touch


class ImpectFeed(Feed):
    source = "impect"
    wanted = "Impect's events, line-ups, squads or players"

    def describe(self, document: Document) -> FeedFile | None:
        data = _data(document)
        if isinstance(data, dict) and "startingPositions" in data.get("squadHome", ()):
            squads = data["squadHome"], data["squadAway"]
            listed = (
                each for squad in squads for each in (*squad["startingPositions"], *squad["substitutions"])
            )
            return FeedFile(
                "lineups",
                LINEUPS,
                EVENTS,
                key=str(data["id"]),
                kickoff=datetime.fromisoformat(data["dateTime"]) if data.get("dateTime") else None,
                teams=frozenset(str(squad["id"]) for squad in squads),
                players=frozenset(str(each["playerId"]) for each in listed),
                competition_id=str(data.get("iterationId") or "") or None,
            )
        first = data[0] if isinstance(data, list) and data else {}
        if "actionType" in first:
            return FeedFile(
                "events",
                EVENTS,
                LINEUPS,
                teams=frozenset(str(event["squadId"]) for event in data if event["squadId"]),
                players=frozenset(str(event["player"]["id"]) for event in data if event["player"]),
                events=len(data),
            )
        if _lists_competitions(first):
            return FeedFile("names", COMPETITIONS)
        if "commonname" in first or {"name", "type"} <= set(first):
            return FeedFile("names", PLAYERS if "commonname" in first else SQUADS, notice=_births(data)[1])
        return FeedFile("names", "list of matches") if self.rounds(document) else None

    def rounds(self, document: Document) -> dict[str, str]:
        listed = data if isinstance(data := _data(document), list) else []
        days = {str(each.get("id")): each.get("matchDay") for each in listed if isinstance(each, dict)}
        # Impect counts its match days from 0.
        return {key: str(int(day["index"]) + 1) for key, day in days.items() if day and "index" in day}

    def competitions(self, lists: Iterable[Document]) -> dict[str, FeedFile]:
        listed = [each for document in lists for each in _data(document)]
        countries = {each.get("id"): _text(each["fifaName"]) for each in listed if "fifaName" in each}
        return {
            str(each.get("id")): FeedFile(
                "names",
                COMPETITIONS,
                competition=_league_name(competition),
                country=countries.get(competition.get("countryId")),
                season=_text(each.get("season")),
            )
            for each in listed
            if isinstance(competition := each.get("competition"), dict)
        }

    def names(self, document: Document) -> tuple[dict[str, str], dict[str, FeedPlayer]]:
        if self.rounds(document) or _lists_competitions(_data(document)[0]):
            return {}, {}
        teams, players, (born, _) = {}, {}, _births(_data(document))
        for each in _data(document):
            if "commonname" not in each:
                teams[str(each["id"])] = _text(each["name"]) or ""
                continue
            full_name = (
                " ".join(filter(None, (_text(each.get(f"{part}name")) for part in ("first", "last")))) or None
            )
            player = players[str(each["id"])] = FeedPlayer(
                "", str(each["id"]), _text(each["commonname"]) or full_name, full_name
            )
            player.birth_date, player.foot = born.get(player.player_id), listed_foot(each.get("leg"))
        return teams, players

    def convert(self, events: Document, lineups: Document) -> FeedMatch:
        from kloppy import impect

        events, lineups = _data(events), _data(lineups)
        _check_changes(lineups)
        for event in events:
            # kloppy would not count these as shots.
            if event["actionType"] in ("PENALTY_KICK", "CORNER") and event.get("shot"):
                action = "PENALTY_KICK" if event["actionType"] == "PENALTY_KICK" else None
                event.update(actionType="SHOT", action=action)
            # Since version 2.0 of the data a pass with no end has no details, and kloppy expects them.
            elif event["actionType"] in _PASSES and not event.get("pass") and not event.get("shot"):
                event["pass"] = {"receiver": None}
            event["bodyPartExtended"] = event.get("bodyPartExtended") or "FOOT"
        dataset = impect.load(for_kloppy(events), for_kloppy(lineups), coordinates="impect")
        played = mapping.played(
            dataset, _ImpectAmender(events, [team.team_id for team in dataset.metadata.teams])
        )
        # A period that another follows is over, whistle or no whistle.
        played.rows += (
            Row(row.period, row.seconds, type="period_end", success=True)
            for row, following in pairwise([*played.rows])
            if row.period != following.period and row.type != "period_end"
        )
        played.rows.sort(key=lambda row: row.period)
        return played
