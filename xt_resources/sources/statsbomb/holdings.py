"""Where each match is held, and completing those that came without their list or their line-ups."""

from collections.abc import Iterator
from heapq import nsmallest

import xxhash

from xt_resources.competitions import Partition
from xt_resources.ids import number_of
from xt_resources.sources.placing import UNKNOWN
from xt_resources.sources.statsbomb.identity import Listed, Played, played, squads
from xt_resources.sources.statsbomb.store import EVENTS, LINEUPS, SHARED, Store, file_name

_WAITING = "waiting-lineups-"


def can_be_id(number: int) -> bool:
    """One of StatsBomb's: not a count such as in `match 12.json`, nor one that we made."""
    return 1000 <= number < 10**12


def own_id(shown: Played, content: bytes) -> int:
    return number_of(f"statsbomb {min(map(str, shown.event_ids), default=xxhash.xxh3_64_hexdigest(content))}")


def _may_be_in(held: Partition, listed: Partition) -> bool:
    return held.season == UNKNOWN.season or abs(int(held.season[:4]) - int(listed.season[:4])) < 1 + (
        ("-" in held.season) != ("-" in listed.season)
    )


class Holdings:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.listed: dict[int, Listed] = {}
        self.places: dict[int, Partition] = {}  # Of the listed matches.
        on_lists = set()
        for partition in store.lists():
            held = store.held(partition, EVENTS)
            for match_id, listed in store.listing(partition).items():
                on_lists.add((match_id, partition))
                # A competition that has been renamed lists its matches twice.
                if match_id not in self.places or match_id in held:
                    self.listed[match_id], self.places[match_id] = listed, partition
        self.unlisted = {
            match_id: partition
            for partition in store.raw.partitions()
            for match_id in sorted(store.held(partition, EVENTS))
            if (match_id, partition) not in on_lists
        }
        self._shown: dict[tuple[Partition, int, str], Played] = {}

    def holds(self, partition: Partition, match_id: int, kind: str = EVENTS) -> bool:
        return self.store.raw.holds(partition, file_name(kind, match_id))

    def shown(self, partition: Partition, match_id: int) -> Played:
        """With only some of its events' ids, which is enough to know it by."""
        key = partition, match_id, self.store.raw.version(partition, file_name(EVENTS, match_id))
        if key not in self._shown:
            shown = played(self.store.copy(partition, EVENTS, match_id) or b"[]")
            self._shown[key] = shown._replace(event_ids=frozenset(nsmallest(200, shown.event_ids, key=str)))
        return self._shown[key]

    def _between(self, teams: set[int | None]) -> Iterator[tuple[Partition, int]]:
        """The matches that are held between two teams, the listed ones first."""
        for match_id, listed in self.listed.items():
            if set(listed.match.teams or ()) == teams and self.holds(self.places[match_id], match_id):
                yield self.places[match_id], match_id
        for match_id, partition in self.unlisted.items():
            if set(self.shown(partition, match_id).teams) == teams:
                yield partition, match_id

    def copies(self, shown: Played) -> list[tuple[Partition, int]]:
        """Where these very events are held, under whatever id."""
        return [
            each for each in self._between(set(shown.teams)) if self.shown(*each).event_ids & shown.event_ids
        ]

    def unheld_fits(self, shown: Played) -> list[int]:
        """The listed matches without events that have these teams and this score."""
        ids = (each.match.match_id for each in shown.surely([*self.listed.values()]))
        return [match_id for match_id in ids if not self.holds(self.places[match_id], match_id)]

    def move(self, match_id: int, partition: Partition, new_id: int) -> None:
        """An unlisted match. Where it is held already, the fuller copy stays."""
        old = self.unlisted.pop(match_id)
        for kind in (LINEUPS, EVENTS):
            if content := self.store.copy(old, kind, match_id):
                self.store.add(partition, kind, new_id, content)
        for kind in (EVENTS, LINEUPS):
            self.store.raw.delete(old, file_name(kind, match_id))
        self.store.tidy(old)
        if self.places.get(new_id) != partition:
            self.unlisted[new_id] = partition

    def _true_place(self, match_id: int, partition: Partition) -> tuple[Partition, int]:
        shown = self.shown(partition, match_id)
        if (copies := self.copies(shown)) and copies[0] != (partition, match_id):
            return copies[0]
        fit = shown.fit(self.listed[match_id]) if match_id in self.listed else 0
        if fit == 3 or (fit and can_be_id(match_id) and not shown.surely([*self.listed.values()])):
            place = self.places[match_id]
            if not (
                self.holds(place, match_id) and self.shown(place, match_id).event_ids and shown.event_ids
            ):
                return place, match_id
        if match_id in self.listed or not can_be_id(match_id):
            fits = [each for each in self.unheld_fits(shown) if _may_be_in(partition, self.places[each])]
            if len(fits) == 1:
                return self.places[fits[0]], fits[0]
        if match_id in self.listed:  # Its file was named after another match.
            return partition, own_id(shown, self.store.copy(partition, EVENTS, match_id) or b"")
        return partition, match_id

    def add_waiting(self, lineups: bytes) -> str:
        """Line-ups that name no match wait for events with the same players."""
        self.store.check(LINEUPS, lineups)
        self.store.raw.write(SHARED, name := f"{_WAITING}{xxhash.xxh3_64_hexdigest(lineups)}.json", lineups)
        return name

    def _attach(self, name: str) -> int | None:
        content = self.store.raw.read(SHARED, name)
        teams, players = squads(content)
        fitting = [each for each in self._between(teams) if self.shown(*each).players <= players]
        for partition, match_id in fitting:
            if self.store.has_copy(partition, LINEUPS, match_id, content):
                self.store.raw.delete(SHARED, name)
                return None
        for partition, match_id in fitting:
            if not self.holds(partition, match_id, LINEUPS):
                self.store.raw.move(name, SHARED, partition, new_name=file_name(LINEUPS, match_id))
                return match_id
        return None

    def complete(self) -> dict[int, str]:
        """Puts each unlisted match where a list now has it, and line-ups with their events. Says what changed."""
        changed = {}
        for match_id, partition in list(self.unlisted.items()):
            if (place := self._true_place(match_id, partition)) != (partition, match_id):
                self.move(match_id, *place)
                changed[place[1]] = f"Match {match_id} of {partition} is now match {place[1]} of {place[0]}."
        for name in self.store.raw.names(SHARED):
            if (
                name.startswith(_WAITING)
                and self.store.is_sound(SHARED, name)
                and (found := self._attach(name))
            ):
                changed.setdefault(found, "")
        return changed
