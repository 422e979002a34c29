"""StatsBomb's five kinds of file: checking each, and where it is kept in `raw/`.

A league-season holds `matches.json`, `events-<id>.json`, `lineups-<id>.json` and `frames-<id>.json`. Lists also lie
beside the leagues, where they can wait for their events without making a league-season of nothing. So do line-ups
that name no match, and frames that match no event.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, TypeVar

import msgspec

from xt_resources.competitions import Partition, find_league, find_season
from xt_resources.errors import XtError
from xt_resources.sources.held import HeldMatch
from xt_resources.sources.statsbomb.identity import Listed
from xt_resources.storage.raw import Raw
from xt_resources.text import slug

COMPETITIONS, MATCHES, EVENTS, LINEUPS = "competitions.json", "matches.json", "events", "lineups"
FRAMES = "frames"
# The largest published file of events is about 5 MB.
MAX_FILE_BYTES = 30_000_000
# A match has about 3,500 frames, of 22 players at most.
MAX_FRAMES, MAX_IN_FRAME = 20_000, 40
SHARED = Partition()
# The first key of events that were made from a table. It holds the table's rows, and what was inferred.
FROM_TABLE = "from_table"

Id = Annotated[int, msgspec.Meta(ge=0, lt=2**53)]
Record = TypeVar("Record")


class OfferedSeason(msgspec.Struct):
    competition_id: Id
    season_id: Id
    competition_name: str
    season_name: str


class _Competition(msgspec.Struct):
    competition_name: str


class _ListedSeason(msgspec.Struct):
    season_name: str


class _Match(msgspec.Struct):
    match_id: Id
    competition: _Competition
    season: _ListedSeason
    # A fault in these costs the match when it is built, and not the list.
    match_date: Any = None
    home_team: Any = None
    away_team: Any = None
    home_score: Any = None
    away_score: Any = None
    match_status_360: Any = None

    def listed(self) -> Listed:
        day = None
        with suppress(ValueError):
            day = datetime.fromisoformat(str(self.match_date))

        def of_team(side: str, field: str, kind: type) -> Any:
            team = getattr(self, f"{side}_team")
            value = team.get(f"{side}_team_{field}") if isinstance(team, dict) else None
            return value if isinstance(value, kind) else None

        teams = (of_team(side, *field) for field in (("id", int), ("name", str)) for side in ("home", "away"))
        return Listed(HeldMatch(self.match_id, day, *teams), (self.home_score, self.away_score))


class _RawEvent(msgspec.Struct, gc=False):
    type: msgspec.Raw


class _RawLineUp(msgspec.Struct):
    lineup: list[msgspec.Raw]


class _InFrame(msgspec.Struct, gc=False):
    teammate: bool
    location: Annotated[list[float], msgspec.Meta(min_length=2, max_length=3)]


class _Frame(msgspec.Struct, gc=False):
    event_uuid: str
    freeze_frame: Annotated[list[_InFrame], msgspec.Meta(max_length=MAX_IN_FRAME)] | None
    visible_area: Annotated[list[float], msgspec.Meta(max_length=200)] | None = None


def _records(content: bytes, record: type[Record], what: str) -> list[Record]:
    try:
        records = msgspec.json.decode(content, type=list[record])  # type: ignore[valid-type]
    except msgspec.ValidationError as error:
        raise XtError(f"it is not StatsBomb's {what} ({error})") from error
    except msgspec.DecodeError as error:
        raise XtError(f"it is damaged or cut off ({error})") from error
    if not records:
        raise XtError("it is empty")
    return records


def framed_events(content: bytes) -> list[str]:
    """Check a file of 360 frames, and list the ids of their events."""
    frames = _records(content, _Frame, "360 frames")
    if len(frames) > MAX_FRAMES:
        raise XtError(f"it has over {MAX_FRAMES:,} frames, far more than a match; save a match to a file")
    return [frame.event_uuid for frame in frames]


def league_of(competition: str) -> str:
    name = re.sub("^(fifa|uefa)-", "", slug(competition))[:80]
    return find_league(name) or name


def partition_of(competition: str, season: str) -> Partition | None:
    league, found = league_of(competition), find_season(season)
    return Partition(league, found) if league and found else None


def file_name(kind: str, match_id: int | str) -> str:
    return f"{kind}-{match_id}.json"


def is_from_table(content: bytes) -> bool:
    return content.startswith(b'[{"%s"' % FROM_TABLE.encode())


def _list_name(partition: Partition) -> str:
    return f"matches_{partition.league}_{partition.season}.json"


@dataclass(frozen=True)
class StatsBombStore:
    raw: Raw

    def offers(self) -> dict[Partition, OfferedSeason]:
        content = self.raw.sound(SHARED, COMPETITIONS)
        offers = _records(content, OfferedSeason, "list of competitions") if content else []
        return {
            partition: offer
            for offer in offers
            if (partition := partition_of(offer.competition_name, offer.season_name))
        }

    def add_offers(self, content: bytes) -> None:
        _records(content, OfferedSeason, "list of competitions")
        self.raw.write(SHARED, COMPETITIONS, content)

    def _matches(self, partition: Partition) -> list[_Match]:
        content = self.raw.sound(SHARED, _list_name(partition))
        return _records(content, _Match, "list of matches") if content else []

    def listed(self, partition: Partition) -> list[int]:
        return [match.match_id for match in self._matches(partition)]

    def listed_with_frames(self, partition: Partition) -> set[int]:
        return {match.match_id for match in self._matches(partition) if match.match_status_360 == "available"}

    def listing(self, partition: Partition) -> dict[int, Listed]:
        return {match.match_id: match.listed() for match in self._matches(partition)}

    def lists(self) -> list[Partition]:
        names = (re.fullmatch(r"matches_(.+)_(.+)\.json", name) for name in self.raw.names(SHARED))
        return [Partition(name[1], name[2]) for name in names if name]

    def add_list(self, content: bytes) -> Partition:
        """Matches on the held list stay on it."""
        matches = _records(content, _Match, "list of matches")
        found = {
            partition_of(match.competition.competition_name, match.season.season_name) for match in matches
        }
        partition = found.pop()
        if found or partition is None:
            raise XtError("it does not list one season of one competition")
        ids = {match.match_id for match in matches}
        if held := self.raw.sound(SHARED, _list_name(partition)):
            entries = zip(self.listed(partition), _records(held, msgspec.Raw, "list"), strict=True)
            if kept := [entry for match_id, entry in entries if match_id not in ids]:
                content = msgspec.json.encode([*_records(content, msgspec.Raw, "list"), *kept])
        self.raw.write(SHARED, _list_name(partition), content)
        if self.raw.names(partition):
            self.raw.write(partition, MATCHES, content)
        return partition

    def held(self, partition: Partition, kind: str) -> set[int]:
        names = (re.fullmatch(rf"{kind}-(\d+)\.json", name) for name in self.raw.names(partition))
        return {int(name[1]) for name in names if name}

    def copy(self, partition: Partition, kind: str, match_id: int) -> bytes | None:
        return self.raw.sound(partition, file_name(kind, match_id))

    def check(self, kind: str, content: bytes) -> None:
        if kind == FRAMES:
            framed_events(content)
        else:
            _records(content, _RawEvent if kind == EVENTS else _RawLineUp, f"{kind} file")

    def tidy(self, partition: Partition) -> None:
        """A league-season whose matches have all moved needs no copy of its list."""
        if self.raw.names(partition) == [MATCHES] and self.raw.holds(SHARED, _list_name(partition)):
            self.raw.delete(partition, MATCHES)

    def hand_out_list(self, partition: Partition, into: Raw) -> None:
        """Give a league-season its own copy of its list, so that a change in the list is a change to it."""
        if not into.holds(partition, MATCHES) and (content := self.raw.sound(SHARED, _list_name(partition))):
            into.write(partition, MATCHES, content)

    def add(self, partition: Partition, kind: str, match_id: int, content: bytes) -> None:
        """Store a file that a listed match lacks."""
        self.check(kind, content)
        self.hand_out_list(partition, self.raw)
        self.raw.write(partition, file_name(kind, match_id), content)
