"""Where a source's matches lie in `raw/` or in `removed/`. A shelf stores what it is told to, and has no rules."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple, TypeVar

import msgspec

from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.files import Location, delete, replace_file
from xt_resources.sources.held import HeldMatch
from xt_resources.sources.importer.copies import EVENTS, Copy, Facts, Files, with_id
from xt_resources.storage.home import Home
from xt_resources.storage.raw import Raw

_Entries = TypeVar("_Entries")


class Shelf:
    raw: Raw

    def held(self, partition: Partition) -> list[Facts]:
        """List the matches of a league-season, whole or not."""
        raise NotImplementedError

    def files(self, partition: Partition, match_id: int) -> Files:
        """Read a match's files. One that is damaged counts as missing."""
        raise NotImplementedError

    def put(self, partition: Partition, copy: Copy) -> None:
        """Store a copy under its id. A file of a kind that the copy lacks is left as it is."""
        raise NotImplementedError

    def drop(self, partition: Partition, match_id: int) -> None:
        """Stop holding a match. The caller has stored it somewhere else."""
        raise NotImplementedError

    def move(self, partition: Partition, match_id: int, target: Partition, facts: Facts) -> bool:
        """Hold a match in another place or under another id, if that can be done in one step."""
        return False

    def own_files(self, match_id: int) -> list[str]:
        """Name the files that are of this match alone, in the order in which they are written."""
        return []

    def flush(self) -> None:
        """Write what `put` and `drop` have left waiting."""

    def places_near(self, partition: Partition | None) -> list[Partition]:
        """List the league-seasons that could hold another copy of a match which belongs in this one."""
        return self.raw.partitions()

    def lists(self, partition: Partition) -> list[str]:
        """Name the files of a league-season that are about many matches, such as its fixtures."""
        raise NotImplementedError

    def restore_list(self, partition: Partition, name: str, content: bytes) -> None:
        """Put back a list that was removed, unless there is a newer one."""
        if not self.raw.holds(partition, name):
            self.raw.write(partition, name, content)


class Register(NamedTuple):
    """Remembers which matches a source's stored files are of. Losing it costs only time."""

    home: Home | None = None  # Without one, as for `removed/`, nothing is remembered.
    source: str = ""

    def _file(self, home: Home, partition: Partition) -> Location:
        folder = home.storage / "lake" / ".register" / self.source
        return folder / partition.league / f"{partition.season}.json"

    def read(self, partition: Partition, kind: type[_Entries]) -> _Entries | None:
        with suppress(OSError, msgspec.DecodeError, UnicodeError):
            if self.home:
                return msgspec.json.decode(self._file(self.home, partition).read_bytes(), type=kind)
        return None

    def write(self, partition: Partition, entries: object) -> None:
        with suppress(OSError):
            if self.home:
                replace_file(self._file(self.home, partition), msgspec.json.encode(entries), durable=False)

    def forget(self, partition: Partition) -> None:
        if self.home:
            delete(self._file(self.home, partition))


class MatchFiles(Shelf):
    """The usual shelf, on which each match has its own files.

    `names` gives the name of each kind of file, with `{}` for the id. `describe` gives a stored copy's facts, and
    `register` remembers those.
    """

    def __init__(
        self,
        raw: Raw,
        describe: Callable[[Files], Facts],
        names: Mapping[str, str] | None = None,
        register: Register = Register(),  # noqa: B008
    ) -> None:
        self.raw, self.describe, self.register = raw, describe, register
        self.names = names or {EVENTS: "{}.json"}
        self._patterns = {
            kind: re.compile(r"(\d{1,18})".join(map(re.escape, name.split("{}"))))
            for kind, name in self.names.items()
        }
        self._remembered: dict[Partition, dict[int, tuple[str, Facts]]] = {}
        self._unsaved: set[Partition] = set()

    def names_of(self, match_id: int) -> dict[str, str]:
        """Name a match's files by their kind. The events come last, as they are what makes a match held."""
        return {kind: self.names[kind].format(match_id) for kind in sorted(self.names, key=EVENTS.__eq__)}

    def own_files(self, match_id: int) -> list[str]:
        return list(self.names_of(match_id).values())

    def ids(self, partition: Partition, names: Iterable[str] | None = None) -> list[int]:
        found = map(self._patterns[EVENTS].fullmatch, self.raw.names(partition) if names is None else names)
        return sorted(int(name[1]) for name in found if name)

    def _memory(self, partition: Partition) -> dict[int, tuple[str, Facts]]:
        if partition not in self._remembered:
            self._remembered[partition] = self.register.read(partition, dict[int, tuple[str, Facts]]) or {}
        return self._remembered[partition]

    def _describe(self, partition: Partition, match_id: int) -> Facts:
        with suppress(XtError):
            if EVENTS in (files := self.files(partition, match_id)):
                return with_id(self.describe(files), match_id)
        return Facts(HeldMatch(match_id))

    def held(self, partition: Partition) -> list[Facts]:
        versions, before, found = self.raw.versions(partition), self._memory(partition), {}
        for match_id in self.ids(partition, versions):
            version = " ".join(versions.get(name, "") for name in self.names_of(match_id).values())
            is_current = match_id in before and before[match_id][0] == version
            found[match_id] = (
                before[match_id] if is_current else (version, self._describe(partition, match_id))
            )
        if found != before:
            self._remembered[partition] = found
            self.register.write(partition, found)
        return [facts for _, facts in found.values()]

    def _remember(self, partition: Partition, match_id: int, facts: Facts | None) -> None:
        if not self.register.home:
            return
        self._unsaved.add(partition)
        self._memory(partition).pop(match_id, None)
        if facts:
            names = self.names_of(match_id).values()
            versions = (self.raw.version(partition, n) if self.raw.holds(partition, n) else "" for n in names)
            self._memory(partition)[match_id] = " ".join(versions), with_id(facts, match_id)

    def files(self, partition: Partition, match_id: int) -> Files:
        found = {kind: self.raw.sound(partition, name) for kind, name in self.names_of(match_id).items()}
        return {kind: content for kind, content in found.items() if content is not None}

    def put(self, partition: Partition, copy: Copy) -> None:
        match_id, facts = copy.facts.match.match_id, None
        for kind, name in self.names_of(match_id).items():
            if kind in copy.files:
                self.raw.write(partition, name, copy.files[kind])
        with suppress(XtError):
            facts = self.describe(copy.files) if self.register.home else None
        self._remember(partition, match_id, facts)

    def drop(self, partition: Partition, match_id: int) -> None:
        for name in reversed(self.names_of(match_id).values()):
            self.raw.delete(partition, name)
        self._remember(partition, match_id, None)

    def move(self, partition: Partition, match_id: int, target: Partition, facts: Facts) -> bool:
        """The other files are copied first, so the match is whole on either side of its events' renaming."""
        old, new = self.names_of(match_id), self.names_of(facts.match.match_id)
        for kind, name in old.items():
            if kind == EVENTS:
                self.raw.move(name, partition, target, new_name=new[kind])
            elif (content := self.raw.sound(partition, name)) is not None:
                self.raw.write(target, new[kind], content)
        self.drop(partition, match_id)
        return True

    def flush(self) -> None:
        while self._unsaved:
            partition = self._unsaved.pop()
            self.register.write(partition, self._remembered[partition])

    def lists(self, partition: Partition) -> list[str]:
        patterns = self._patterns.values()
        return [name for name in self.raw.names(partition) if not any(p.fullmatch(name) for p in patterns)]
