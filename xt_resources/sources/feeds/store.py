"""A feed's part of `raw/`.

A league-season holds `<id>.events` and `<id>.lineups` as they were imported, and `<id>.converted`. Beside the leagues
lie the files that wait for their other half, and the lists of names.
"""

import re
from contextlib import suppress
from dataclasses import dataclass

import msgspec
import xxhash

from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.sources.feeds.converting import (
    INSTALL,
    Converted,
    convert,
    converter_version,
    describe,
    has_kloppy,
)
from xt_resources.sources.feeds.documents import parse
from xt_resources.sources.feeds.feed import Feed
from xt_resources.sources.held import HeldMatch
from xt_resources.storage.raw import DamagedRaw, Raw

SHARED = Partition()
ORIGINALS = ("events", "lineups")
CONVERTED = "converted"
WAITING = "waiting-"


def files_of(match_id: int) -> list[str]:
    """The events come last, as they are what makes a match held."""
    return [f"{match_id}.{kind}" for kind in (CONVERTED, *reversed(ORIGINALS))]


def is_far_shorter(one: Converted, other: Converted) -> bool:
    return one.parts[0].events < 0.9 * other.parts[0].events


@dataclass(frozen=True)
class FeedStore:
    raw: Raw
    feed: Feed

    def ids(self, partition: Partition) -> list[int]:
        names = (re.fullmatch(r"(\d+)\.events", name) for name in self.raw.names(partition))
        return sorted(int(name[1]) for name in names if name)

    def places(self) -> dict[int, Partition]:
        return {match_id: each for each in self.raw.partitions() for match_id in self.ids(each)}

    def copy(self, partition: Partition, name: str) -> bytes | None:
        """A damaged file counts as missing, so that a new copy can take its place."""
        with suppress(DamagedRaw, FileNotFoundError):
            return self.raw.read(partition, name)
        return None

    def kept(self, partition: Partition, match_id: int) -> Converted | None:
        with suppress(msgspec.DecodeError):
            return msgspec.json.decode(self.copy(partition, f"{match_id}.{CONVERTED}") or b"", type=Converted)
        return None

    def keep(self, partition: Partition, match_id: int, converted: Converted) -> None:
        self.raw.write(partition, f"{match_id}.{CONVERTED}", msgspec.json.encode(converted))

    def converted(self, partition: Partition, match_id: int) -> Converted:
        """Converts the originals again if the mapping has changed since, and kloppy is there to do it."""
        kept = self.kept(partition, match_id)
        if kept and (kept.converted_by == converter_version(self.feed) or not has_kloppy()):
            return kept
        if not has_kloppy():
            raise XtError(f"it has to be converted again. {INSTALL[:-1]}")
        names = (f"{match_id}.{kind}" for kind in ORIGINALS)
        documents = [
            parse(self.raw.read(partition, name)) for name in names if self.raw.holds(partition, name)
        ]
        parts = [about for document in documents if (about := describe(self.feed, document))]
        converted = convert(self.feed, parts, documents)
        with suppress(PermissionError):  # A build may have `raw/` only to read.
            self.keep(partition, match_id, converted)
        return converted

    def held(self, partition: Partition) -> list[HeldMatch]:
        kept = {match_id: self.kept(partition, match_id) for match_id in self.ids(partition)}
        return [each.match if each else HeldMatch(match_id) for match_id, each in kept.items()]

    def checksums(self, partition: Partition) -> dict[str, str]:
        """A conversion follows from its originals, and a build may write it."""
        own = {
            name: sum_ for name, sum_ in self.raw.checksums(partition).items() if not name.endswith(CONVERTED)
        }
        return own | {name: self.raw.checksum(SHARED, name) for name in self.lists()}

    def move(self, match_id: int, source: Partition, target: Partition, into: Raw | None = None) -> None:
        for name in files_of(match_id):
            if self.raw.holds(source, name):
                self.raw.move(name, source, target, into=into)

    def delete(self, partition: Partition, match_id: int) -> None:
        for name in reversed(files_of(match_id)):
            self.raw.delete(partition, name)

    def put_back(self, partition: Partition, removed: Raw) -> None:
        """A match that has been imported again since, under whatever league, keeps its better copy."""
        aside, places = FeedStore(removed, self.feed), self.places()
        for match_id in aside.ids(partition):
            if place := places.get(match_id):
                old, new = aside.kept(partition, match_id), self.kept(place, match_id)
                if not old or (new and not is_far_shorter(new, old)):
                    aside.delete(partition, match_id)
                    continue
            aside.move(match_id, partition, place or partition, into=self.raw)

    def waiting(self) -> list[str]:
        return [name for name in self.raw.names(SHARED) if name.startswith(WAITING)]

    def add_waiting(self, content: bytes) -> str:
        self.raw.write(SHARED, name := WAITING + xxhash.xxh3_128_hexdigest(content), content)
        return name

    def lists(self) -> list[str]:
        """Of names, oldest first."""
        return sorted(name for name in self.raw.names(SHARED) if name.startswith("names-"))

    def add_list(self, content: bytes) -> None:
        lists, digest = self.lists(), xxhash.xxh3_64_hexdigest(content)
        same = next((name for name in lists if name.endswith(digest)), None)
        self.raw.write(SHARED, same or f"names-{len(lists) + 1:05}-{digest}", content)
