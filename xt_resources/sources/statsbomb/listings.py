"""Which listed match a file is of, and what a new list says about the matches that came without one."""

from collections.abc import Iterator

import msgspec
import xxhash

from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.sources.importer.copies import Copy, Facts, Offer, is_same_json
from xt_resources.sources.placing import UNKNOWN
from xt_resources.sources.statsbomb.identity import Listed, Played, played, squads
from xt_resources.sources.statsbomb.shelf import PROVIDER_IDS, StatsBombShelf, listed_facts, unlisted_facts
from xt_resources.sources.statsbomb.store import EVENTS, LINEUPS, SHARED, StatsBombStore, file_name

_WAITING = "waiting-lineups-"


def _may_be_in(held: Partition, listed: Partition) -> bool:
    return held.season == UNKNOWN.season or abs(int(held.season[:4]) - int(listed.season[:4])) < 1 + (
        ("-" in held.season) != ("-" in listed.season)
    )


class Listings:
    def __init__(self, store: StatsBombStore) -> None:
        self.store, self.shelf = store, StatsBombShelf(store.raw, store)
        self.listed: dict[int, Listed] = {}
        self.places: dict[int, Partition] = {}  # Of the listed matches.
        self._on_lists = set()
        for partition in store.lists():
            held = store.held(partition, EVENTS)
            for match_id, listed in store.listing(partition).items():
                self._on_lists.add((partition, match_id))
                # A competition that has been renamed lists its matches twice.
                if match_id not in self.places or match_id in held:
                    self.listed[match_id], self.places[match_id] = listed, partition

    def holds(self, partition: Partition, match_id: int, kind: str = EVENTS) -> bool:
        return self.store.raw.holds(partition, file_name(kind, match_id))

    def _shown(self, partition: Partition, match_id: int) -> Played:
        return played(self.store.copy(partition, EVENTS, match_id) or b"[]")

    def _unlisted(self) -> list[tuple[Partition, int]]:
        held = ((each, match_id) for each in self.store.raw.partitions() for match_id in self.shelf.ids(each))
        return [each for each in held if each not in self._on_lists]

    def _held_between(self, teams: set[int | None]) -> Iterator[tuple[Partition, int]]:
        for match_id, listed in self.listed.items():
            if set(listed.match.teams or ()) == teams and self.holds(self.places[match_id], match_id):
                yield self.places[match_id], match_id

    def held_with_events(self, shown: Played) -> int | None:
        """Find the listed match that is held with these very events."""
        meetings = self._held_between(set(shown.teams)) if shown.event_ids else ()
        return next((key[1] for key in meetings if self._shown(*key).event_ids & shown.event_ids), None)

    def unheld_fits(self, shown: Played) -> list[int]:
        """List the listed matches without events that have these teams and this score."""
        ids = (each.match.match_id for each in shown.surely([*self.listed.values()]))
        return [match_id for match_id in ids if not self.holds(self.places[match_id], match_id)]

    def check_name(self, match_id: int, shown: Played) -> None:
        """Refuse events that are named after another match."""
        fit = shown.fit(listed := self.listed[match_id])
        others = shown.surely([*self.listed.values()]) if fit < 3 else []
        if others or not fit:
            hint = f"match {others[0].match}. Name it {others[0].match.match_id}.json" if others else ""
            raise XtError(
                f"its events are not those of match {listed.match}"
                + (f", but fit {hint}" if hint else ". Check the file's name")
            )

    def facts(self, match_id: int, shown: Played) -> Facts:
        return listed_facts(self.listed[match_id], self.places[match_id], shown)

    def _listed_as(self, partition: Partition, match_id: int, shown: Played) -> int | None:
        """Find the listed match that an unlisted one turns out to be."""
        if (found := self.held_with_events(shown)) is not None:
            return found
        fit = shown.fit(self.listed[match_id]) if match_id in self.listed else 0
        if fit == 3 or (fit and match_id in PROVIDER_IDS and not shown.surely([*self.listed.values()])):
            place = self.places[match_id]
            if not (
                self.holds(place, match_id) and self._shown(place, match_id).event_ids and shown.event_ids
            ):
                return match_id
        if match_id in self.listed or match_id not in PROVIDER_IDS:
            fits = [each for each in self.unheld_fits(shown) if _may_be_in(partition, self.places[each])]
            if len(fits) == 1:
                return fits[0]
        return None

    def newly_listed(self) -> Iterator[Offer]:
        """Offer again each held match that came with no list, if a list now says what it is or is not."""
        for partition, match_id in self._unlisted() if self.listed else ():
            files = self.shelf.files(partition, match_id)
            if EVENTS not in files:
                continue
            shown = played(files[EVENTS])
            if (found := self._listed_as(partition, match_id, shown)) is not None:
                facts = self.facts(found, shown)
            elif match_id in self.listed:  # Its file was named after another match.
                facts = unlisted_facts(shown, files[EVENTS])
                facts = msgspec.structs.replace(
                    facts, match=shown.as_match(facts.spare_id or 0), id_from="provider"
                )
            else:
                continue
            yield Offer.of(f"Match {match_id} of {partition}", Copy(facts, files), (partition, match_id))

    def add_waiting(self, lineups: bytes) -> str:
        """Keep line-ups that name no match until there are events with the same players."""
        self.store.raw.write(SHARED, name := f"{_WAITING}{xxhash.xxh3_64_hexdigest(lineups)}.json", lineups)
        return name

    def attach_waiting(self) -> Iterator[int]:
        """Put waiting line-ups with events that have none, and give the ids of those matches."""
        names = [name for name in self.store.raw.names(SHARED) if name.startswith(_WAITING)]
        unlisted = {
            key: self._shown(*key)._replace(event_ids=frozenset()) for key in self._unlisted() if names
        }
        for name in names:
            teams, players = squads(content := self.store.raw.sound(SHARED, name) or b"[]")
            meetings = {key: self._shown(*key) for key in self._held_between(teams)} | unlisted
            fitting = [
                key
                for key, shown in meetings.items()
                if set(shown.teams) == teams and shown.players <= players
            ]
            if any(is_same_json(content, self.store.copy(key[0], LINEUPS, key[1]) or b"") for key in fitting):
                self.store.raw.delete(SHARED, name)
            elif bare := next((key for key in fitting if not self.holds(*key, LINEUPS)), None):
                self.store.raw.move(name, SHARED, bare[0], new_name=file_name(LINEUPS, bare[1]))
                yield bare[1]
