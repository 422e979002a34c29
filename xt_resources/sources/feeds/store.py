"""A feed's part of `raw/`.

A league-season holds `<id>.events` and `<id>.lineups` as they were imported, and `<id>.converted`. Beside the leagues
lie the files that wait for their other half, and the lists of names.
"""

import re
from contextlib import suppress
from dataclasses import dataclass

import msgspec
import xxhash

from xt_resources.code_version import code_version
from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.sources.feeds.converting import (
    INSTALL,
    Converted,
    convert_files,
    converter_version,
    has_kloppy,
)
from xt_resources.sources.feeds.feed import Feed
from xt_resources.storage.raw import Raw

SHARED = Partition()
ORIGINALS = ("events", "lineups")
CONVERTED = "converted"
WAITING = "waiting-"


def read_conversion(content: bytes | None) -> Converted | None:
    """Decode a stored conversion. One that is missing or damaged gives None."""
    with suppress(msgspec.DecodeError):
        return msgspec.json.decode(content or b"", type=Converted)
    return None


@dataclass(frozen=True)
class FeedStore:
    raw: Raw
    feed: Feed

    def ids(self, partition: Partition) -> list[int]:
        names = (re.fullmatch(r"(\d+)\.events", name) for name in self.raw.names(partition))
        return sorted(int(name[1]) for name in names if name)

    def places(self) -> dict[int, Partition]:
        return {match_id: each for each in self.raw.partitions() for match_id in self.ids(each)}

    def kept(self, partition: Partition, match_id: int) -> Converted | None:
        return read_conversion(self.raw.sound(partition, f"{match_id}.{CONVERTED}"))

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
        contents = [self.raw.read(partition, name) for name in names if self.raw.holds(partition, name)]
        converted = convert_files(self.feed, contents)
        with suppress(PermissionError):  # A build may have `raw/` only to read.
            self.keep(partition, match_id, converted)
        return converted

    def checksums(self, partition: Partition) -> dict[str, str]:
        """A conversion follows from its originals, and a build may write it."""
        own = {
            name: sum_ for name, sum_ in self.raw.checksums(partition).items() if not name.endswith(CONVERTED)
        }
        return own | {name: self.raw.checksum(SHARED, name) for name in self.lists()}

    def converter(self) -> object:
        """Give all that `converted` depends on besides a match's files, which includes kloppy's version."""
        return converter_version(self.feed), has_kloppy(), code_version(type(self.feed).__module__)

    def waiting(self) -> list[str]:
        return [name for name in self.raw.names(SHARED) if name.startswith(WAITING)]

    def add_waiting(self, content: bytes) -> str:
        self.raw.write(SHARED, name := WAITING + xxhash.xxh3_128_hexdigest(content), content)
        return name

    def lists(self) -> list[str]:
        """Of names, oldest first."""
        return sorted(name for name in self.raw.names(SHARED) if name.startswith("names-"))

    def list_contents(self) -> list[bytes]:
        return [content for name in self.lists() if (content := self.raw.sound(SHARED, name))]

    def add_list(self, content: bytes) -> None:
        lists, digest = self.lists(), xxhash.xxh3_64_hexdigest(content)
        same = next((name for name in lists if name.endswith(digest)), None)
        self.raw.write(SHARED, same or f"names-{len(lists) + 1:05}-{digest}", content)
