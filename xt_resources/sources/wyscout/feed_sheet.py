"""Who played when, in a file of Wyscout's API. kloppy reads no substitutions from it."""

from collections.abc import Iterable, Iterator
from typing import Any

from xt_resources.sources.feeds.documents import Document
from xt_resources.sources.feeds.feed import FeedMatch, Row
from xt_resources.sources.formations import as_formation, as_shirt_number

INFERRED = (
    "its file has no team sheet, so the starters and substitutions are worked out from who has events when"
)
_FIRST_MINUTE = {1: 0, 2: 45, 3: 90, 4: 105}
_PERIODS = {"1H": 1, "2H": 2, "E1": 3, "1E": 3, "E2": 4, "2E": 4}
# A substitute's first event comes about this long after coming on, unless the change was at half-time.
SETTLING_IN = 90
Time = tuple[int, float]  # The period, and the seconds into it.


def listed(side: Any, name: str) -> list[Any]:
    found = (side.get("formation") or {}).get(name)
    return found if isinstance(found, list) else []  # An empty one may be written "null".


def spots(document: Document, team: str) -> list[Any]:
    """The positions at kick-off, as `formations` lists them. Anyone else's is that of their first event."""
    own = (
        event["player"]
        for event in reversed(document["events"])
        if str(event.get("team", {}).get("id")) == team
    )
    first = {str(player["id"]): {"position": player.get("position") or ""} for player in own}
    if by_second := ((document.get("formations") or {}).get(team) or {}).get("1H"):
        formation, *_ = by_second[min(by_second, key=float)].values()
        first |= {key: spot for each in formation["players"] for key, spot in each.items()}
    return [dict([each]) for each in first.items()]


def formations(document: Document) -> dict[str, str | None]:
    """Return the formation that each team's first event names. Only version 3 has them."""
    teams = (event["team"] for event in reversed(document["events"]) if isinstance(event.get("team"), dict))
    return {str(team.get("id")): as_formation(team.get("formation")) for team in teams}


def shirt_numbers(sides: Iterable[Any]) -> dict[str, int | None]:
    named = (each for side in sides for name in ("lineup", "bench") for each in listed(side, name))
    return {str(each["playerId"]): as_shirt_number(each.get("shirtNumber")) for each in named}


def _at_minute(minute: int, lengths: dict[int, float]) -> Time:
    """The middle of that minute, but the 46th stands for half-time."""
    period = max((each for each in lengths if _FIRST_MINUTE.get(each, 999) < minute), default=1)
    into = minute - _FIRST_MINUTE[period]
    return period, 0 if into <= 1 else min((into - 0.5) * 60, lengths.get(period, 0))


def _on_the_sheet(
    document: Document, team: str, side: Any, lengths: dict[int, float]
) -> Iterator[tuple[Time, Any, Any]]:
    """When, who goes off and who comes on: to the second if the file has that."""
    timed = {
        arriving["playerId"]: ((_PERIODS.get(period, 5), float(second)), leaving["playerId"])
        for period, changes in ((document.get("substitutions") or {}).get(team) or {}).items()
        for second, change in changes.items()
        for leaving, arriving in zip(change["out"], change["in"], strict=False)
    }
    # Only the sheet says who replaced whom in a double change, but it leaves some changes out.
    for change in listed(side, "substitutions"):
        at, _ = timed.pop(change["playerIn"], (_at_minute(int(change["minute"]), lengths), None))
        yield at, change["playerOut"], change["playerIn"]
    yield from ((at, leaving, arriving) for arriving, (at, leaving) in timed.items())


def _from_events(rows: list[Row]) -> tuple[list[str], list[tuple[Time, Any, Any]]]:
    """A team's first eleven to appear started. Each later one replaces whoever has been unseen longest, for good."""
    first: dict[str, Time] = {}
    last: dict[str, Time] = {}
    for row in rows:
        if row.player_id and row.type != "dismissal":
            first.setdefault(row.player_id, (row.period, row.seconds))
            last[row.player_id] = row.period, row.seconds
    starters, changes = list(first)[:11], []
    playing = set(starters) - {row.player_id for row in rows if row.type == "dismissal"}
    for arriving in list(first)[11:]:
        period, second = first[arriving]
        if gone := sorted((last[each], each) for each in playing if last[each] < first[arriving]):
            seen, leaving = gone[0]
            is_half_time = seen[0] < period and second < 600
            at = (period, 0.0) if is_half_time else max((period, second - SETTLING_IN), (period, 0.0), seen)
            changes.append((at, leaving, arriving))
            playing = playing - {leaving} | {arriving}
    return starters, changes


def add_changes(
    played: FeedMatch, document: Document, sides: dict[str, Any], lengths: dict[int, float]
) -> None:
    """Marks the starters, and adds substitutions and any dismissal that the events lack. The rows are left unsorted."""
    starters, added = set(), []
    dismissed = {row.player_id for row in played.rows if row.type == "dismissal"}
    for team in played.teams:
        side = sides.get(team, {})
        if eleven := [str(each["playerId"]) for each in listed(side, "lineup")]:
            changes = list(_on_the_sheet(document, team, side, lengths))
        else:
            eleven, changes = _from_events([row for row in played.rows if row.team_id == team])
            played.flags = [INFERRED]
        starters |= set(eleven)
        for at, leaving, arriving in changes:
            added += [Row(*at, team, str(leaving), "substitution_off", True)]
            added += [Row(*at, team, str(arriving), "substitution_on", True)] if arriving else []
        for each in listed(side, "lineup") + listed(side, "bench"):
            if (minute := int(each.get("redCards") or 0)) and str(each["playerId"]) not in dismissed:
                added += [Row(*_at_minute(minute, lengths), team, str(each["playerId"]), "dismissal", True)]
    played.rows += added
    for player in played.players:
        player.started = player.player_id in starters
