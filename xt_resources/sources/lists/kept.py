"""Where lists are kept: each file as it came, as `raw/<source>/<number>_<league>_<season>_<name>.zst`."""

import io
import re
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import PurePosixPath

from xt_resources.competitions import Partition
from xt_resources.sources.incoming import Incoming
from xt_resources.storage.home import Home
from xt_resources.text import slug

# Each is a module of this package with a `KIND`.
LIST_SOURCES = ("players", "fixtures")
# Lists lie straight in their source's folder.
FLAT = Partition()
_NAME = re.compile(r"(\d+)_([^_]*)_([^_]*)_(.+)")


@dataclass(frozen=True)
class KeptList:
    source: str
    number: int  # Rises with each import, so a later list outranks an earlier.
    partition: Partition  # Its league or its season is empty if it is for any.
    file: str

    @property
    def name(self) -> str:
        return f"{self.number:04}_{self.partition.league}_{self.partition.season}_{self.file}"

    def __str__(self) -> str:
        return ", ".join(filter(None, (f"{self.source} list {self.number}: {self.file}", *self.partition)))

    def open(self, home: Home) -> Incoming:
        return in_memory(self.file, home.raw(self.source).read(FLAT, self.name))


def in_memory(name: str, content: bytes) -> Incoming:
    return Incoming(name, name, (), len(content), lambda: io.BytesIO(content))


def safe_name(name: str) -> str:
    path = PurePosixPath(name)
    return ".".join(filter(None, (slug(path.stem)[:60] or "list", slug(path.suffix)[:10])))


def list_source(typed: str | None) -> str | None:
    """Return the kind of list that a `--source` names, or None if it names a provider."""
    return next((name for name in LIST_SOURCES if slug(typed or "") in (name, name.removesuffix("s"))), None)


def kept_lists(home: Home, source: str) -> list[KeptList]:
    """List those that a home holds, the earliest first."""
    named = filter(None, map(_NAME.fullmatch, home.raw(source).names(FLAT)))
    found = (KeptList(source, int(each[1]), Partition(each[2], each[3]), each[4]) for each in named)
    return sorted(found, key=lambda each: each.number)


def lists_version(home: Home, source: str) -> object:
    """Give what changes whenever the lists do, for the `depends_on` of a step that reads them."""
    return [(each.name, home.raw(source).checksum(FLAT, each.name)) for each in kept_lists(home, source)]


def seasons_to_come(home: Home, held: Collection[Partition]) -> list[Partition]:
    """List the seasons that have a list of fixtures and are later than any that is held of their league."""
    latest = {each.league: each.season for each in sorted(held)}
    listed = {each.partition for each in kept_lists(home, "fixtures")}
    return sorted(each for each in listed if each.season > latest.get(each.league, each.season))
