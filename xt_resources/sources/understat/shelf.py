"""Understat's matches as the importer sees them."""

from collections import defaultdict

import msgspec

from xt_resources.competitions import Partition
from xt_resources.sources.held import HeldMatch
from xt_resources.sources.importer.copies import EVENTS, Copy, Facts, Files, StatedCompetition
from xt_resources.sources.importer.cover import Cover
from xt_resources.sources.importer.shelves import Shelf
from xt_resources.sources.removed import LEFT_OUT, leave_out, left_out, let_in
from xt_resources.sources.understat.replies import MatchReply, decode
from xt_resources.sources.understat.store import BUNDLE, LEAGUE_FILE, UnderstatStore
from xt_resources.storage.raw import Raw


def facts_of(match: HeldMatch, partition: Partition) -> Facts:
    return Facts(match, StatedCompetition.listed_in(partition), "provider", numbering="understat")


def cover_of(reply: bytes) -> Cover:
    match = decode(reply, MatchReply)
    shots = {0: match.shots_of("h"), 1: match.shots_of("a")}
    times = {(1, side): [60.0 * shot.minute for shot in own] for side, own in shots.items() if own}
    return Cover(times, teams=(0, 1), extras=match.fullness)


class UnderstatShelf(Shelf):
    def __init__(self, raw: Raw) -> None:
        self.raw = raw
        self._last_read: tuple[Partition, dict[int, msgspec.Raw]] | None = None
        self._waiting: dict[Partition, dict[int, bytes]] = defaultdict(dict)
        self._dropped: dict[Partition, set[int]] = defaultdict(set)

    def _replies(self, partition: Partition) -> dict[int, msgspec.Raw]:
        if not self._last_read or self._last_read[0] != partition:
            self._last_read = partition, UnderstatStore(self.raw, partition).every_match()
        return self._last_read[1]

    def held(self, partition: Partition) -> list[Facts]:
        return [facts_of(match, partition) for match in UnderstatStore(self.raw, partition).held()]

    def places_near(self, partition: Partition | None) -> list[Partition]:
        """A match's own file says its season, so only its league can be wrong."""
        return [
            each for each in self.raw.partitions() if partition is None or each.season == partition.season
        ]

    def files(self, partition: Partition, match_id: int) -> Files:
        reply = self._waiting[partition].get(match_id) or self._replies(partition).get(match_id)
        return {} if reply is None else {EVENTS: bytes(reply)}

    def put(self, partition: Partition, copy: Copy) -> None:
        self._waiting[partition][copy.facts.match.match_id] = copy.files[EVENTS]
        self._dropped[partition].discard(copy.facts.match.match_id)

    def drop(self, partition: Partition, match_id: int) -> None:
        self._waiting[partition].pop(match_id, None)
        self._dropped[partition].add(match_id)

    def flush(self) -> None:
        for partition, ids in self._dropped.items():
            store = UnderstatStore(self.raw, partition)
            if ids and (
                store.league()
                or store.matches().keys() - ids
                or store.damage
                or left_out(self.raw, partition)
            ):
                leave_out(self.raw, partition, ids)
            elif ids:
                for name in self.raw.names(partition):
                    self.raw.delete(partition, name)
        self._last_read = None
        for partition, replies in self._waiting.items():
            if replies:
                stored = self._replies(partition)
                new = {key: reply for key, reply in replies.items() if reply != bytes(stored.get(key, b""))}
                UnderstatStore(self.raw, partition).add_matches(new)
                let_in(self.raw, partition, replies)
        self._last_read = None
        self._waiting.clear()
        self._dropped.clear()

    def lists(self, partition: Partition) -> list[str]:
        return [name for name in self.raw.names(partition) if not BUNDLE.fullmatch(name)]

    def restore_list(self, partition: Partition, name: str, content: bytes) -> None:
        if name == LEAGUE_FILE:
            UnderstatStore(self.raw, partition).offer_league(content)
        elif name != LEFT_OUT:
            super().restore_list(partition, name, content)
