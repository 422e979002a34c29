"""Keeping one copy of each match in `raw/`: the best."""

import re
from collections.abc import Iterable
from contextlib import suppress

import msgspec

from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.sources.whoscored.pages import NO_DATA, Match, find_match
from xt_resources.storage.raw import Raw


def file_name(match_id: int) -> str:
    return f"{match_id}.json"


def held_ids(raw: Raw, partition: Partition) -> set[int]:
    return {int(name[:-5]) for name in raw.names(partition) if re.fullmatch(r"\d{1,18}\.json", name)}


def whole_ids(copies: Iterable[tuple[int, bytes]]) -> set[int]:
    """The build's own reader is the judge, so that there is one rule for what is whole."""
    from xt_resources.sources.whoscored.read import read_matches

    reading = read_matches(copies)
    return set(reading.results["match_id"]) - set(reading.rejected_matches["match_id"])


def is_better(new: Match, old: Match, *, on_a_tie: bool = False) -> bool:
    """Whole beats broken, then longer beats shorter, then later beats earlier."""
    with suppress(ValueError, msgspec.DecodeError):
        if new.data == old.data or msgspec.json.decode(new.data) == msgspec.json.decode(old.data):
            return False
    whole = whole_ids([(0, old.data), (1, new.data)])
    old_rank, new_rank = (
        (at in whole, copy.events, copy.data != NO_DATA, copy.saved) for at, copy in enumerate((old, new))
    )
    return on_a_tie if new_rank == old_rank else new_rank > old_rank


class Store:
    def __init__(self, raw: Raw) -> None:
        self.raw = raw
        self.places = {
            match_id: partition for partition in raw.partitions() for match_id in held_ids(raw, partition)
        }

    def copy(self, match_id: int) -> Match | None:
        """What is held, unless it is damaged."""
        if match_id in self.places:
            with suppress(XtError, FileNotFoundError):
                return find_match(self.raw.read(self.places[match_id], file_name(match_id)))
        return None

    def look_again(self, match_id: int, partition: Partition) -> None:
        """A scrape is long, and an import may have brought or moved the match in the meantime."""
        before = self.places.pop(match_id, partition)
        for place in (before, partition):
            if self.raw.holds(place, file_name(match_id)):
                self.places[match_id] = place

    def would_take(self, match_id: int, match: Match) -> bool:
        held = self.copy(match_id)
        return held is None or is_better(match, held)

    def move(self, match_id: int, partition: Partition) -> bool:
        """File a match that is held elsewhere under this league and season."""
        if self.places.get(match_id, partition) == partition:
            return False
        self.raw.move(file_name(match_id), self.places[match_id], partition)
        self.places[match_id] = partition
        return True

    def write(self, match_id: int, partition: Partition, match: Match) -> None:
        self.move(match_id, partition)
        self.raw.write(partition, file_name(match_id), match.data)
        self.places[match_id] = partition
