"""What a home holds of one source, indexed so that the other copies of a match are quick to find."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from xt_resources.competitions import Partition
from xt_resources.sources.held import SAME_KICKOFF
from xt_resources.sources.importer.copies import Facts
from xt_resources.sources.importer.identity import claimed_id, team_names
from xt_resources.sources.importer.shelves import Shelf


class HeldCopy(NamedTuple):
    partition: Partition
    facts: Facts

    @property
    def match_id(self) -> int:
        return self.facts.match.match_id

    @property
    def key(self) -> tuple[Partition, int]:
        return self.partition, self.match_id


def _labels(facts: Facts) -> list[object]:
    match = facts.match
    return [claimed_id(facts), *filter(None, [frozenset(match.teams or ()), team_names(match)])]


class Holdings:
    """The league-seasons are read as they are first needed."""

    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._all: dict[tuple[Partition, int], HeldCopy] = {}
        self._by_label: dict[object, dict[tuple[Partition, int], HeldCopy]] = defaultdict(dict)
        self._asked: set[Partition | None] = set()
        self._read: set[Partition] = set()

    def read_near(self, partition: Partition | None) -> None:
        """Make sure that any other copy of a match which belongs in this league-season can be found."""
        if partition in self._asked:
            return
        self._asked.add(partition)
        for place in self._shelf.places_near(partition):
            if place not in self._read:
                self._read.add(place)
                for facts in self._shelf.held(place):
                    self.add(HeldCopy(place, facts))

    def read_again(self, partition: Partition) -> None:
        """Take note of the files that were put in a league-season which had no match."""
        for facts in self._shelf.held(partition):
            self.add(HeldCopy(partition, facts))

    def __iter__(self) -> Iterator[HeldCopy]:
        return iter(self._all.values())

    def get(self, key: tuple[Partition, int] | None) -> HeldCopy | None:
        return self._all.get(key) if key else None

    def add(self, held: HeldCopy) -> None:
        self._read.add(held.partition)
        self._all[held.key] = held
        for label in _labels(held.facts):
            self._by_label[label][held.key] = held

    def discard(self, held: HeldCopy) -> None:
        del self._all[held.key]
        for label in _labels(held.facts):
            del self._by_label[label][held.key]

    def like(self, facts: Facts) -> list[HeldCopy]:
        """List the matches that have this one's id or its teams, those with its id first."""
        return list(
            {key: held for label in _labels(facts) for key, held in self._by_label[label].items()}.values()
        )

    def resembles(self, facts: Facts) -> bool:
        """Tell whether any held match could be this one, without reading either."""
        kickoff = facts.match.kickoff
        return any(
            held.match_id == facts.match.match_id
            or not (kickoff and held.facts.match.kickoff)
            or abs(kickoff - held.facts.match.kickoff) < SAME_KICKOFF
            for held in self.like(facts)
        )

    def with_id(self, match_id: int) -> HeldCopy | None:
        return next(iter(self._by_label[match_id].values()), None)

    def spare_id(self, facts: Facts) -> int | None:
        """Give a free id of our own making, if the copy says enough to make one from."""
        if facts.spare_id is None or facts.numbering:
            return None
        return next(each for each in count(facts.spare_id) if not self.with_id(each))
