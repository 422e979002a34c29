"""Bringing Opta's files, as people keep them, to the form that Opta documents and kloppy reads."""

import re
from collections import Counter
from pathlib import PurePosixPath
from typing import Any

from lxml import etree

from xt_resources.errors import XtError
from xt_resources.sources.feeds.documents import Document, is_xml
from xt_resources.sources.formations import FORMATION_NAMES
from xt_resources.sources.opta import feed_files

GOAL, OWN_GOAL = 16, 28
# The qualifiers of a set-up event.
_SQUAD, _LINE, _FORMATION, _PLACE = 30, 44, 130, 131
_LINES = {"1": "Goalkeeper", "2": "Defender", "3": "Midfielder", "4": "Striker"}
# Times come from the match clock, but kloppy wants one for every period and event.
_ANY_TIME = "2000-01-01T00:00:00Z"
_F24_NAMES = {
    **{"id": "id", "event_id": "eventId", "type_id": "typeId", "period_id": "periodId", "min": "timeMin"},
    **{"sec": "timeSec", "team_id": "contestantId", "player_id": "playerId", "player_name": "playerName"},
    **{"outcome": "outcome", "x": "x", "y": "y"},
}
_IN_FILE_NAME = re.compile(
    r"(?:(?P<day>\d{4}-\d\d-\d\d)|\d*)[ _-]*(?P<home>.+?)[ _](?:-|vs?\.?)[ _](?P<away>.+?)(?: \(\d+\))?"
)


def matches_in(document: Document, file_name: str) -> list[Document] | None:
    """Return a document for each match of a file that lists several, or that has only an MA3's `liveData`.

    Returns None for a file that is already in the documented form.
    """
    if is_xml(document):
        return document.findall("match") or None if document.tag == "matches" else None
    listed = document.get("match") if isinstance(document, dict) else document
    if isinstance(listed, list) and listed and all(isinstance(m, dict) and "matchInfo" in m for m in listed):
        return listed
    if not isinstance(document, dict) or "matchInfo" in document:
        return None
    if not isinstance(live := document.get("liveData", document), dict) or "event" not in live:
        return None
    # Only the file's name gives the teams' names, so it is kept with the match.
    named = _IN_FILE_NAME.fullmatch(PurePosixPath(file_name).stem)
    info = {"description": f"{named['home']} vs {named['away']}".replace("_", " ")} if named else {}
    return [
        {"matchInfo": info | ({"date": named["day"]} if named and named["day"] else {}), "liveData": live}
    ]


def as_ma3(events: Document) -> dict[str, Any]:
    """Return an F24, or an MA3 in XML, as an MA3 in JSON with its teams and events."""
    if not is_xml(events):
        return dict(events)
    if (game := events.find("Game")) is not None:
        teams = [
            {"id": game.get(f"{side}_team_id"), "name": game.get(f"{side}_team_name"), "position": side}
            for side in ("home", "away")
        ]
        listed = [
            {name: event.get(own) for own, name in _F24_NAMES.items() if event.get(own)}
            | {"qualifier": [{"qualifierId": q.get("qualifier_id"), "value": q.get("value")} for q in event]}
            for event in game.iterfind("Event")
        ]
    else:
        teams = [dict(team.attrib) for team in events.iter("contestant")]
        listed = [
            dict(event.attrib) | {"qualifier": [dict(each.attrib) for each in event.iter("qualifier")]}
            for event in feed_files.ma_events(events)
        ]
    return {"matchInfo": {"contestant": teams}, "liveData": {"event": listed}}


def _marks(event: dict[str, Any]) -> dict[int, str]:
    return {int(each["qualifierId"]): str(each.get("value")) for each in event.get("qualifier", ())}


def _set_ups(ma3: dict[str, Any]) -> dict[str, dict[str, Any]]:
    """Return each team's `lineUp`, as an MA1 would have it, from the event that sets the team up."""
    events = ma3["liveData"]["event"]
    names = {event.get("playerId"): event["playerName"] for event in events if event.get("playerName")}
    found = {}
    for event in (event for event in events if str(event["typeId"]) == feed_files.SET_UP):
        marks = _marks(event)
        squad, lines, places = (re.findall(r"\w+", marks.get(each, "")) for each in (_SQUAD, _LINE, _PLACE))
        players = []
        for at, player_id in enumerate(squad):
            line, place = (each[at] if at < len(each) else None for each in (lines, places))
            player = {
                "playerId": player_id,
                "matchName": names.get(player_id),
                "position": _LINES.get(line or ""),
            }
            # Where no places are given, the starters are those listed first.
            if place != "0" and (place or at < feed_files.STARTERS):
                player["formationPlace"] = place or "0"
            players.append(player)
        formation = FORMATION_NAMES.get(marks.get(_FORMATION, ""))
        team = event["contestantId"]
        found[team] = {"contestantId": team, "formationUsed": formation, "player": players}
    return found


def _home_by_score(ma3: dict[str, Any], teams: list[str]) -> str | None:
    """Return the team whose goals are the home side's, if they differ at the end or at half time."""
    scores = ma3["liveData"].get("matchDetails", {}).get("scores", {})
    for name, last_period in (("total", 4), ("ht", 1)):
        goals = Counter(
            teams[(event["contestantId"] == teams[1]) != (OWN_GOAL in _marks(event))]
            for event in ma3["liveData"]["event"]
            if int(event["typeId"]) == GOAL and int(event["periodId"]) <= last_period
        )
        stated = [scores.get(name, {}).get(side) for side in ("home", "away")]
        fitting = [home for home, away in (teams, teams[::-1]) if [goals[home], goals[away]] == stated]
        if len(fitting) == 1:
            return fitting[0]
    return None


def own_sheet(ma3: dict[str, Any]) -> tuple[dict[str, Any], bool]:
    """Return an MA1 made from the events' own line-ups, and whether they show which team was at home."""
    lineups = ma3["liveData"].get("lineUp") or list(_set_ups(ma3).values())
    if len(ids := [each["contestantId"] for each in lineups]) != 2:
        raise XtError("its events do not set both teams up, so it needs its file of line-ups")
    teams = ma3["matchInfo"].get("contestant") or []
    is_home_known = {(each.get("id") in ids, each.get("position")) for each in teams} == {
        (True, "home"),
        (True, "away"),
    }
    if not is_home_known:
        home = _home_by_score(ma3, ids)
        is_home_known = home is not None
        names = feed_files.named_sides(ma3) if home else None
        in_order = sorted(ids, key=lambda team: team != home)
        teams = [
            {"id": team, "name": name, "position": side}
            for team, name, side in zip(in_order, names or ("", ""), ("home", "away"), strict=True)
        ]
    return {"matchInfo": {"contestant": teams}, "liveData": {"lineUp": lineups}}, is_home_known


def fill_sheet(sheet: Document, events: Document) -> None:
    """Give an MA1 that lacks them the formations and places that its match's set-up events have."""
    teams = [] if is_xml(sheet) else sheet["liveData"]["lineUp"]
    lacking = [team for team in teams if not team.get("formationUsed")]
    set_ups = _set_ups(as_ma3(events)) if lacking else {}
    for team in lacking:
        set_up = set_ups.get(team["contestantId"], {})
        team["formationUsed"] = set_up.get("formationUsed")
        places = {each["playerId"]: each.get("formationPlace") for each in set_up.get("player", ())}
        if not any("formationPlace" in player for player in team["player"]):
            for player in team["player"]:
                if player.get("position") != "Substitute":
                    player["formationPlace"] = places.get(player["playerId"]) or "0"


def ready_for_kloppy(sheet: Document, events: Document) -> None:
    """Fill in what kloppy insists on and we do not read: periods' and events' times, formations and shirts."""
    periods = [{"id": period, "start": _ANY_TIME, "end": _ANY_TIME} for period in range(1, 6)]
    for event in feed_files.ma_events(events):
        fields = event.attrib if is_xml(event) else event
        for name, usual in (("timeStamp", _ANY_TIME), ("lastModified", _ANY_TIME), ("x", "0"), ("y", "0")):
            if fields.get(name) is None:
                fields[name] = usual
    if is_xml(sheet):
        etree.strip_elements(sheet, "periods")
        listed = etree.SubElement(sheet.find("liveData/matchDetails"), "periods")
        for period in periods:
            etree.SubElement(listed, "period", {name: str(value) for name, value in period.items()})
        for team in sheet.iter("lineUp"):
            team.set("formationUsed", team.get("formationUsed") or "442")
        return
    sheet["matchInfo"].pop("date", None)
    sheet["liveData"]["matchDetails"] = {"period": periods, "scores": {"total": {"home": None, "away": None}}}
    for team in sheet["liveData"]["lineUp"]:
        team["formationUsed"] = ""
        for player in team["player"]:
            for name in ("shirtNumber", "matchName", "firstName", "lastName"):
                player.setdefault(name, None)
