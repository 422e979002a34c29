"""StatsBomb's matches in `raw/`. A list of matches, where there is one, says what each is."""

from heapq import nsmallest

import xxhash

from xt_resources.competitions import Partition
from xt_resources.ids import number_of
from xt_resources.sources.importer.copies import Copy, Facts, Files, StatedCompetition
from xt_resources.sources.importer.shelves import MatchFiles
from xt_resources.sources.statsbomb.identity import Listed, Played, played
from xt_resources.sources.statsbomb.store import EVENTS, FRAMES, LINEUPS, StatsBombStore, file_name
from xt_resources.storage.raw import Raw

# A smaller number is a count, as in `match 12.json`, and a larger one is of our making.
PROVIDER_IDS = range(1000, 10**12)


def some_event_ids(shown: Played) -> frozenset[str]:
    """Take enough of a match's event ids to know it by, even from a copy that is cut short."""
    return frozenset(nsmallest(200, map(str, shown.event_ids)))


def listed_facts(listed: Listed, partition: Partition, shown: Played = Played()) -> Facts:  # noqa: B008
    competition = StatedCompetition.listed_in(partition)
    return Facts(
        listed.match, competition, "provider", numbering="statsbomb", event_ids=some_event_ids(shown)
    )


def unlisted_facts(shown: Played, content: bytes, match_id: int = 0) -> Facts:
    event_ids = some_event_ids(shown)
    spare_id = number_of(f"statsbomb {min(event_ids, default=xxhash.xxh3_64_hexdigest(content))}")
    return Facts(shown.as_match(match_id), spare_id=spare_id, event_ids=event_ids)


def _describe(files: Files) -> Facts:
    return unlisted_facts(played(files[EVENTS]), files[EVENTS])


class StatsBombShelf(MatchFiles):
    def __init__(self, raw: Raw, lists: StatsBombStore) -> None:
        """`lists` is the home's own `raw/`, which has the lists even for matches that are somewhere else."""
        super().__init__(raw, _describe, {kind: file_name(kind, "{}") for kind in (EVENTS, LINEUPS, FRAMES)})
        self._lists = lists

    def held(self, partition: Partition) -> list[Facts]:
        listed = self._lists.listing(partition)
        return [
            listed_facts(listed[each], partition) if each in listed else self._describe(partition, each)
            for each in self.ids(partition)
        ]

    def put(self, partition: Partition, copy: Copy) -> None:
        self._lists.hand_out_list(partition, self.raw)
        super().put(partition, copy)

    def drop(self, partition: Partition, match_id: int) -> None:
        super().drop(partition, match_id)
        if self.raw == self._lists.raw:
            self._lists.tidy(partition)

    def move(self, partition: Partition, match_id: int, target: Partition, facts: Facts) -> bool:
        self._lists.hand_out_list(target, self.raw)
        return super().move(partition, match_id, target, facts)

    def restore_list(self, partition: Partition, name: str, content: bytes) -> None:
        self._lists.hand_out_list(partition, self.raw)
        super().restore_list(partition, name, content)
