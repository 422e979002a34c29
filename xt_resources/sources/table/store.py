"""A file in `raw/` for each match: its rows as they were given, and what was read from them."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import count

import msgspec
import xxhash

from xt_resources.competitions import Partition
from xt_resources.ids import number_of
from xt_resources.sources.held import HeldMatch
from xt_resources.storage.raw import DamagedRaw, Raw

_SKETCH = 64


def sketch(events: Iterable[object]) -> list[int]:
    """A sample of a match's events that a corrected copy will mostly share."""
    return sorted({xxhash.xxh32_intdigest(repr(event).encode()) for event in events})[:_SKETCH]


class About(msgspec.Struct):
    kickoff: datetime | None
    home_team_id: str
    home_team: str
    away_team_id: str
    away_team: str
    home_goals: int
    away_goals: int
    given_id: str | None
    label: str | None  # What the table calls the match.
    file_name: str
    inferred: list[str]
    sketch: list[int]

    @property
    def teams(self) -> list[str]:
        return sorted([self.home_team_id, self.away_team_id])

    def held_as(self, match_id: int) -> HeldMatch:
        ids = number_of(self.home_team_id), number_of(self.away_team_id)
        return HeldMatch(match_id, self.kickoff, *ids, self.home_team, self.away_team)

    def is_same_day(self, other: "About") -> bool:
        return bool(self.kickoff and other.kickoff and self.kickoff.date() == other.kickoff.date())

    def is_same_play(self, other: "About") -> bool:
        return 2 * len({*self.sketch} & {*other.sketch}) > min(len(self.sketch), len(other.sketch))

    def is_same(self, other: "About", *, is_correcting: bool) -> bool:
        """A correction may be of the date or of a team's name, and then only the events tell."""
        is_undated = not (self.kickoff and other.kickoff)
        has_its_id = self.given_id is not None and self.given_id == other.given_id
        # Two teams may meet twice in a day at a tournament.
        is_told_apart = self.label and other.label and self.label != other.label
        if self.teams == other.teams and self.is_same_day(other) and not is_told_apart:
            return True
        if (
            self.teams == other.teams
            and is_undated
            and (has_its_id or not is_told_apart)
            and self.is_same_play(other)
        ):
            return True
        is_related = has_its_id or self.file_name == other.file_name or self.is_same_day(other)
        return is_correcting and is_related and self.is_same_play(other)


class Stored(msgspec.Struct):
    about: About
    events: msgspec.Raw  # In the neutral table's columns.
    lineups: msgspec.Raw
    rows: str  # As CSV.


def file_name(match_id: int) -> str:
    return f"{match_id}.json"


def stored(raw: Raw, partition: Partition) -> Iterator[tuple[int, Stored | None]]:
    """None for a file that is damaged."""
    for name in raw.names(partition):
        if re.fullmatch(r"\d{1,18}\.json", name):
            try:
                yield int(name[:-5]), msgspec.json.decode(raw.read(partition, name), type=Stored)
            except (DamagedRaw, msgspec.DecodeError):
                yield int(name[:-5]), None


class Store:
    """Holds each match once. Hold the import lock for as long as one is in use."""

    def __init__(self, raw: Raw) -> None:
        self.raw = raw
        self.places: dict[int, Partition] = {}
        self.held: dict[int, About] = {}
        for partition in raw.partitions():
            for match_id, match in stored(raw, partition):
                self.places[match_id] = partition
                if match:
                    self.held[match_id] = match.about

    def find(self, about: About, settled: Iterable[int]) -> int | None:
        """The id that a match is held under. Those `settled` by the same import are not being corrected."""
        settled = set(settled)
        for is_correcting in (False, True):
            for match_id, held in self.held.items():
                if about.is_same(held, is_correcting=is_correcting and match_id not in settled):
                    return match_id
        return None

    def new_id(self, about: About) -> int:
        """The table's own if that is free. Otherwise one from the date and the teams, the same in every home."""
        if about.given_id and number_of(about.given_id) not in self.held:
            return number_of(about.given_id)
        when = str(about.kickoff.date()) if about.kickoff else about.label or about.file_name
        return next(
            each for each in count(number_of("/".join([when, *about.teams]))) if each not in self.held
        )

    def write(self, match_id: int, partition: Partition, match: Stored) -> bool:
        """Returns False if it is held just so already."""
        before = self.places.get(match_id, partition)
        if before != partition:
            self.raw.move(file_name(match_id), before, partition)
        self.places[match_id], self.held[match_id] = partition, match.about
        return (
            self.raw.write(partition, file_name(match_id), msgspec.json.encode(match)) or before != partition
        )

    def put_back(self, partition: Partition, removed: Raw) -> None:
        """A match that has been imported again since stays as it now is."""
        for match_id, match in stored(removed, partition):
            if match and self.find(match.about, self.held) is None:
                self.write(self.new_id(match.about) if match_id in self.held else match_id, partition, match)
            if match:
                removed.delete(partition, file_name(match_id))
