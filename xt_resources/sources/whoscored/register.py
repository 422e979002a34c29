"""Which match each stored file is, without opening them all each time."""

import re
from collections import defaultdict
from contextlib import suppress
from typing import NamedTuple

import msgspec

from xt_resources.competitions import Partition, fits_season
from xt_resources.errors import XtError
from xt_resources.files import Location, replace_file
from xt_resources.sources.held import HeldMatch
from xt_resources.sources.whoscored.pages import Match, stored_match
from xt_resources.storage.home import Home

# WhoScored's own ids are below this, and those that we make are above it.
OWN_IDS = 10**12


def file_name(match_id: int) -> str:
    return f"{match_id}.json"


def id_of(name: str) -> int | None:
    return int(name[:-5]) if re.fullmatch(r"\d{1,18}\.json", name) else None


class Entry(NamedTuple):
    version: str  # Of the file that this was read from.
    match: HeldMatch
    events: int
    is_table: bool = False

    @property
    def rank(self) -> tuple[bool, int, bool, int]:
        """Of two files of one match, the first counts: not a table's, the fuller, with an id like the site's."""
        return self.is_table, -self.events, not 10**6 <= self.match.match_id < 10**7, self.match.match_id


class Register:
    """It is remembered beside the lake. Losing it costs only the time to read the files again."""

    def __init__(self, home: Home, source: str = "whoscored") -> None:
        self.raw, self._folder = home.raw(source), home.storage / "lake" / ".register" / source
        self._entries: dict[Partition, dict[int, Entry]] = {}

    def _file(self, partition: Partition) -> Location:
        return self._folder / partition.league / f"{partition.season}.json"

    def entries(self, partition: Partition) -> dict[int, Entry]:
        if partition not in self._entries:
            saved: dict[int, Entry] = {}
            with suppress(OSError, msgspec.DecodeError, UnicodeError):
                saved = msgspec.json.decode(self._file(partition).read_bytes(), type=dict[int, Entry])
            found = self._entries[partition] = {}
            for name, version in self.raw.versions(partition).items():
                if (match_id := id_of(name)) is not None:
                    known = saved.get(match_id)
                    is_current = known and known.version == version
                    found[match_id] = (
                        known if known and is_current else self._read(partition, match_id, version)
                    )
            if found != saved:
                self._save(partition)
        return self._entries[partition]

    def matches(self, partition: Partition) -> list[HeldMatch]:
        return [entry.match for _, entry in sorted(self.entries(partition).items())]

    def _read(self, partition: Partition, match_id: int, version: str) -> Entry:
        match = Match()
        with suppress(XtError, FileNotFoundError):
            match = stored_match(self.raw.read(partition, file_name(match_id)))
        facts = msgspec.structs.replace(match.facts, match_id=match_id)
        return Entry(version, facts, match.events, match.is_table)

    def note(
        self, partition: Partition, match_id: int, facts: HeldMatch, events: int, is_table: bool
    ) -> None:
        """Of a file just written or moved."""
        version = self.raw.version(partition, file_name(match_id))
        facts = msgspec.structs.replace(facts, match_id=match_id)
        self.entries(partition)[match_id] = Entry(version, facts, events, is_table)

    def _save(self, partition: Partition) -> None:
        with suppress(OSError):
            replace_file(self._file(partition), msgspec.json.encode(self._entries[partition]), durable=False)

    def save(self) -> None:
        for partition in self._entries:
            self._save(partition)

    def repeats(self, partition: Partition) -> dict[int, str]:
        """Files of a match that another file counts for, with the reason. The first release could store those."""
        own = self.entries(partition)
        days = {entry.match.kickoff.date() for entry in own.values() if entry.match.kickoff}
        others = self.raw.folders()
        seasons = {other.season for other in others}
        seasons = {season for season in seasons if any(fits_season(day, season, is_cup=True) for day in days)}
        meetings = defaultdict(list)
        for other in {partition, *(other for other in others if other.season in seasons)}:
            for entry in self.entries(other).values():
                meetings[entry.match.teams].append((entry.rank, other, entry.match))
        found = {}
        for match_id, entry in own.items():
            same = [each for each in meetings[entry.match.teams] if each[2].is_same(entry.match)]
            if same[1:]:
                _, place, counted = min(same, key=lambda each: each[:2])
                if (place, counted.match_id) != (partition, match_id):
                    found[match_id] = (
                        f"it is a second copy of match {counted} in {place}, which counts once; "
                        f"xt remove --match {match_id} --league {partition.league} takes the copy out"
                    )
        return found
