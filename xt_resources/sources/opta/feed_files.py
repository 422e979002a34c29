"""What each of Opta's files says of its match. kloppy leaves most of it out."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any

from xt_resources.errors import XtError
from xt_resources.sources.feeds.documents import Document, is_xml
from xt_resources.sources.feeds.feed import FeedFile

F24, F7, MA3, MA1 = "F24 file of events", "F7 file of line-ups", "MA3 file of events", "MA1 file of line-ups"
END_OF_PERIOD, SET_UP, FULL_TIME = "30", "34", "14"
STARTERS = 11
_UNFINISHED = {
    "Playing": "it was saved during play",
    "Suspended": "it was suspended",
    "Fixture": "it was saved before kick-off",
    "Postponed": "it was postponed",
    "Cancelled": "it was cancelled",
}


def _time(text: str | None) -> datetime | None:
    with suppress(ValueError):
        return datetime.fromisoformat(text or "")
    return None


def _score(home: Any, away: Any) -> tuple[int, int] | None:
    return None if home is None or away is None else (int(home), int(away))


def _f24(game: Document) -> FeedFile:
    events = game.findall("Event")
    played = (event.get("timestamp") for event in events if event.get("period_id") == "1")
    return FeedFile(
        "events",
        F24,
        F7,
        key=game.get("id"),
        kickoff=_time(game.get("game_date") or next(played, None)),
        teams=frozenset(event.get("team_id") for event in events) - {None},
        events=len(events),
        stands_alone=sum(event.get("type_id") == SET_UP for event in events) >= 2,
        competition=game.get("competition_name"),
        competition_id=game.get("competition_id"),
        season=game.get("season_name"),
        round=game.get("matchday"),
    )


def _f7(document: Document) -> FeedFile:
    sides = {team.get("Side"): team for team in document.iterfind("MatchData/TeamData")}
    return FeedFile(
        "lineups",
        F7,
        F24,
        key=document.get("uID", "").removeprefix("f") or None,
        kickoff=_time(document.findtext("MatchData/MatchInfo/Date")),
        teams=frozenset(team.get("TeamRef").removeprefix("t") for team in sides.values()),
        score=_score(sides["Home"].get("Score"), sides["Away"].get("Score")),
        competition=document.findtext("Competition/Name"),
        country=document.findtext("Competition/Country"),
        season=document.findtext("Competition/Stat[@Type='season_name']"),
        stage=document.findtext("Competition/Round/Name"),
        round=document.findtext("Competition/Stat[@Type='matchday']"),
        group_name=document.findtext("Competition/Round/Pool"),
    )


def _at(node: Document, path: str) -> Any:
    """A value in an MA feed, whose XML has as attributes or as text what its JSON has as keys."""
    *steps, last = path.split("/")
    for step in steps:
        if (node := node.find(step) if is_xml(node) else node.get(step)) is None:
            return None
    return node.get(last, node.text if last == "name" else None) if is_xml(node) else node.get(last)


def ma_events(root: Document) -> list[Document]:
    return list(root.findall("liveData/events/event") if is_xml(root) else _at(root, "liveData/event") or ())


def named_sides(root: Document) -> tuple[str, str] | None:
    """Return the home and away teams' names, from a description such as `Aldermoor vs Brackwater`."""
    home, _, away = (_at(root, "matchInfo/description") or "").partition(" vs ")
    return (home, away) if away else None


def _check_finished(root: Document) -> None:
    status, period = (_at(root, f"liveData/matchDetails/{name}") for name in ("matchStatus", "periodId"))
    if status in _UNFINISHED and str(period) != FULL_TIME:
        raise XtError(
            f"its match is unfinished, as {_UNFINISHED[status]}. Save it again once the match is over"
        )


def _ma(root: Document) -> FeedFile | None:
    listed = ma_events(root)
    events = len(listed)
    has_lineups = root.find("liveData/lineUp") is not None if is_xml(root) else _at(root, "liveData/lineUp")
    if not (key := _at(root, "matchInfo/id")) and not events:
        return None
    _check_finished(root)
    if not (events or has_lineups):
        return None
    contestants = root.iter("contestant") if is_xml(root) else _at(root, "matchInfo/contestant") or ()
    teams = {each.get("id") for each in contestants} or {event.get("contestantId") for event in listed}
    first_play = next((event.get("timeStamp") for event in listed if str(event.get("periodId")) == "1"), None)
    day, time = (
        _at(root, f"matchInfo/local{name}") or _at(root, f"matchInfo/{name.lower()}")
        for name in ("Date", "Time")
    )
    return FeedFile(
        "events" if events else "lineups",
        *((MA3, MA1) if events else (MA1, MA3)),
        key=key,
        kickoff=(None if time else _time(first_play)) or _time(f"{day}T{time or '00:00'}".replace("Z", "")),
        teams=frozenset(teams - {None}),
        events=events,
        stands_alone=bool(events and has_lineups) or sum(str(e.get("typeId")) == SET_UP for e in listed) >= 2,
        sides=None if key else named_sides(root),
        score=_score(*(_at(root, f"liveData/matchDetails/scores/total/{side}") for side in ("home", "away"))),
        competition=_at(root, "matchInfo/competition/name"),
        country=_at(root, "matchInfo/competition/country/name"),
        season=_at(root, "matchInfo/tournamentCalendar/name"),
        stage=_at(root, "matchInfo/stage/name"),
        round=str(_at(root, "matchInfo/week") or "") or None,
        group_name=_at(root, "matchInfo/series/name"),
    )


def about(root: Document) -> FeedFile | None:
    if is_xml(root) and root.tag == "Games":
        return _f24(root.find("Game")) if root.find("Game") is not None else None
    if is_xml(root) and root.tag == "SoccerFeed":
        has_lineups = root.find("SoccerDocument/MatchData/TeamData/PlayerLineUp") is not None
        return _f7(root.find("SoccerDocument")) if has_lineups else None
    return _ma(root) if is_xml(root) or isinstance(root, dict) else None


def whistles(root: Document) -> Iterator[tuple[int, int, int]]:
    """The period, minute and second of each end of a period."""
    is_f24 = is_xml(root) and root.tag == "Games"
    kind, *when = (
        ("type_id", "period_id", "min", "sec") if is_f24 else ("typeId", "periodId", "timeMin", "timeSec")
    )
    for event in root.iterfind("Game/Event") if is_f24 else ma_events(root):
        if str(event.get(kind)) == END_OF_PERIOD:
            period, minute, second = (int(event.get(name)) for name in when)
            yield period, minute, second
