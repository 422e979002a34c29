"""Wyscout's matches in `raw/`: the open data a competition to a file, and the API's a match to a file."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cached_property

import msgspec
import xxhash
import zstandard

from xt_resources.competitions import Partition
from xt_resources.sources.feeds.shelf import FeedShelf, is_same_feed
from xt_resources.sources.held import HeldMatch
from xt_resources.sources.importer import copies
from xt_resources.sources.importer.copies import Copy, Facts, Files, StatedCompetition, is_same_json
from xt_resources.sources.importer.shelves import Register, Shelf
from xt_resources.sources.removed import LEFT_OUT, left_out, let_in
from xt_resources.sources.wyscout.files import EVENTS
from xt_resources.sources.wyscout.store import described, grouped, hand_out_lists, keys
from xt_resources.storage.raw import Raw


class EventsFile:
    """A file of the open data's events, which is split by match only if that is needed."""

    def __init__(self, content: bytes, ids: set[int] | None = None) -> None:
        self.content, self.ids = content, ids or set(keys(EVENTS, content))

    @cached_property
    def digest(self) -> str:
        return xxhash.xxh3_128_hexdigest(self.content)

    @cached_property
    def by_match(self) -> Mapping[int, list[msgspec.Raw]]:
        return grouped(EVENTS, self.content)


class MatchInFile(Mapping[str, bytes]):
    """One match's files, as the importer sees them."""

    def __init__(self, file: EventsFile, match_id: int) -> None:
        self.file, self.match_id = file, match_id

    def __contains__(self, kind: object) -> bool:
        return kind == copies.EVENTS

    def __getitem__(self, kind: str) -> bytes:
        if kind not in self:
            raise KeyError(kind)
        return msgspec.json.encode(self.file.by_match[self.match_id])

    def __iter__(self) -> Iterator[str]:
        return iter([copies.EVENTS])

    def __len__(self) -> int:
        return 1


def open_facts(match: HeldMatch, partition: Partition) -> Facts:
    return Facts(match, StatedCompetition.listed_in(partition), "provider", numbering="the open data")


def is_open_data(files: Files) -> bool:
    """The open data's events are a list, and the API's are in an object."""
    return isinstance(files, MatchInFile) or files[copies.EVENTS].startswith(b"[")


def is_same(offered: Files, held: Files) -> bool:
    if (
        isinstance(offered, MatchInFile)
        and isinstance(held, MatchInFile)
        and offered.file.digest == held.file.digest
    ):
        return True
    if is_open_data(offered) != is_open_data(held):
        return False
    if is_open_data(held):
        return is_same_json(offered[copies.EVENTS], held[copies.EVENTS])
    return is_same_feed(offered, held)


class WyscoutShelf(Shelf):
    def __init__(self, api: FeedShelf, lists: Raw, register: Register) -> None:
        """`lists` is the home's own `raw/`, which has the lists even for matches that are somewhere else."""
        self.raw, self.api, self._lists, self._register = api.raw, api, lists, register
        self._last_read: tuple[Partition, EventsFile | None] | None = None
        # What is to be written: a part of a large file as it is, other events packed, and None to drop a match.
        self._waiting: dict[Partition, dict[int, MatchInFile | bytes | None]] = defaultdict(dict)

    def _version(self, partition: Partition) -> str | None:
        return self.raw.version(partition, EVENTS) if self.raw.holds(partition, EVENTS) else None

    def _registered_ids(self, partition: Partition) -> set[int] | None:
        """Give the matches in a competition's file, if it has not changed since it was last read."""
        version, ids = self._register.read(partition, tuple[str, set[int]]) or (None, None)
        return ids if version == self._version(partition) else None

    def _file(self, partition: Partition) -> EventsFile | None:
        """Only one is kept in memory, as each may be 200 MB."""
        if not self._last_read or self._last_read[0] != partition:
            self._last_read = None
            version, ids = self._version(partition), self._registered_ids(partition)
            content = self.raw.sound(partition, EVENTS)
            self._last_read = partition, (file := EventsFile(content, ids) if content else None)
            if file and not ids:
                self._register.write(partition, (version, sorted(file.ids)))
        return self._last_read[1]

    def held(self, partition: Partition) -> list[Facts]:
        ids = self._registered_ids(partition) or (file.ids if (file := self._file(partition)) else ())
        from_file = [open_facts(each, partition) for each in described(self.raw, partition, ids)]
        gone = left_out(self.raw, partition)
        return [
            facts for facts in (*from_file, *self.api.held(partition)) if facts.match.match_id not in gone
        ]

    def files(self, partition: Partition, match_id: int) -> Files:
        if waiting := self._waiting[partition].get(match_id):
            return {copies.EVENTS: zstandard.decompress(waiting)} if isinstance(waiting, bytes) else waiting
        if from_api := self.api.files(partition, match_id):
            return from_api
        file = self._file(partition)
        return MatchInFile(file, match_id) if file and match_id in file.ids else {}

    def put(self, partition: Partition, copy: Copy) -> None:
        files, match_id = copy.files, copy.facts.match.match_id
        if not is_open_data(files):
            self.api.put(partition, copy)
            if self.raw.holds(partition, EVENTS):
                self._waiting[partition][match_id] = None
            let_in(self.raw, partition, [match_id])
        elif isinstance(files, MatchInFile) and len(files.file.ids) > 1:
            self._waiting[partition][match_id] = files
        else:
            self._waiting[partition][match_id] = zstandard.compress(files[copies.EVENTS], 1)

    def drop(self, partition: Partition, match_id: int) -> None:
        self.api.drop(partition, match_id)
        self._waiting[partition][match_id] = None

    def move(self, partition: Partition, match_id: int, target: Partition, facts: Facts) -> bool:
        is_moved = match_id in self.api.ids(partition) and self.api.move(partition, match_id, target, facts)
        if is_moved:
            let_in(self.raw, target, [facts.match.match_id])
        return is_moved

    def _merged(
        self, partition: Partition, waiting: Mapping[int, MatchInFile | bytes | None]
    ) -> EventsFile | None:
        """Give what the competition's file should now be, or None if it needs no change."""
        held, first = self._file(partition), next(iter(waiting.values()))
        if not held and isinstance(first, MatchInFile):
            from_first = {key for key, each in waiting.items() if getattr(each, "file", None) is first.file}
            if from_first == first.file.ids == waiting.keys():
                return first.file
        changes: dict[int, bytes | None] = {}
        for match_id, each in waiting.items():
            old = MatchInFile(held, match_id) if held and match_id in held.ids else None
            new = self.files(partition, match_id) if each else None
            if new is None and old is not None:
                changes[match_id] = None
            elif new is not None and (old is None or not is_same(new, old)):
                changes[match_id] = new[copies.EVENTS].strip()[1:-1]
        if not changes:
            return None
        kept = {key: b",".join(events) for key, events in (held.by_match if held else {}).items()}
        merged = {key: events for key, events in {**kept, **changes}.items() if events}
        return EventsFile(b"[%s]" % b",".join(merged.values()), set(merged))

    def flush(self) -> None:
        for partition, waiting in list(self._waiting.items()):
            file = self._merged(partition, waiting) if waiting else None
            if file and not file.ids:
                for name in {EVENTS, *self.lists(partition)} - {LEFT_OUT}:
                    self.raw.delete(partition, name)
            elif file:
                hand_out_lists(self._lists, partition, self.raw)
                self.raw.write(partition, EVENTS, file.content)
                self._register.write(partition, (self._version(partition), sorted(file.ids)))
            if file:
                self._last_read = None
            stored = [match_id for match_id, each in waiting.items() if each]
            for match_id in set(stored).intersection(self.api.ids(partition)):
                self.api.drop(partition, match_id)
            let_in(self.raw, partition, stored)
        self._waiting.clear()
        self.api.flush()

    def lists(self, partition: Partition) -> list[str]:
        return [name for name in self.api.lists(partition) if name != EVENTS]

    def restore_list(self, partition: Partition, name: str, content: bytes) -> None:
        if name != LEFT_OUT and self.raw.holds(partition, EVENTS):
            super().restore_list(partition, name, content)
