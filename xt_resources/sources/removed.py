"""`removed/<number>/`: the record of a removal, and the files that it took out of `raw/`."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Literal

import msgspec

from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.files import Location, children, delete, replace_file
from xt_resources.source_names import source_names
from xt_resources.sources.held import HeldMatch
from xt_resources.sources.lists.kept import KeptList
from xt_resources.storage.home import Home
from xt_resources.storage.raw import DamagedRaw, Raw

RECORD = "removal.json"
# Where one file holds a season, a removed match stays in it, and this file beside it says to leave it out.
LEFT_OUT = "removed.json"


class Part(msgspec.Struct):
    """What a removal takes from one league-season of one source."""

    source: str
    partition: Partition
    matches: list[HeldMatch]
    is_whole: bool  # Nothing is left of it.
    # What fetches leave alone.
    keeps_out: Literal["season", "matches", "nothing"]

    @property
    def ids(self) -> set[int]:
        return {match.match_id for match in self.matches}


# `xt remove` removes a match, an import replaces its copy, and an undo or a fetch outranks its copy.
Cause = Literal["removed", "replaced", "outranked"]


class Removal(msgspec.Struct):
    """It is written before any file moves, so whoever finds it unfinished can finish it."""

    number: int
    at: datetime
    parts: list[Part]
    state: Literal["removing", "removed", "undoing"] = "removing"
    cause: Cause = "removed"
    lists: list[KeptList] = []  # A user's own lists. A removal takes either these or matches.


def folder_of(home: Home, number: int) -> Location:
    return home.storage / "removed" / str(number)


def aside_of(home: Home, removal: Removal, source: str) -> Raw:
    return Raw(folder_of(home, removal.number) / source)


def next_number(home: Home) -> int:
    taken = (folder.name for folder in children(home.storage / "removed"))
    return max((int(name) for name in taken if name.isdecimal()), default=0) + 1


def save_removal(home: Home, removal: Removal) -> None:
    content = msgspec.json.format(msgspec.json.encode(removal))
    replace_file(folder_of(home, removal.number) / RECORD, content)


def forget_removal(home: Home, removal: Removal) -> None:
    """Delete a removal once `raw/` has all that it held. The record goes last, so this can be done again."""
    for source in source_names():
        aside = aside_of(home, removal, source)
        for partition in aside.partitions():
            # Events go first, so that no match is left without its other files.
            for name in sorted(aside.names(partition), key=lambda name: "events" not in name):
                aside.delete(partition, name)
    folder = folder_of(home, removal.number)
    delete(folder / RECORD)
    if isinstance(folder, Path):
        for emptied in (*sorted(folder.rglob("*"), reverse=True), folder, folder.parent):
            with suppress(OSError):
                emptied.rmdir()


def removals(home: Home) -> list[Removal]:
    """Oldest first."""
    found = []
    for folder in children(home.storage / "removed"):
        if not folder.name.isdecimal():
            continue
        try:
            with suppress(FileNotFoundError, NotADirectoryError):
                removal = msgspec.json.decode((folder / RECORD).read_bytes(), type=Removal)
                found.append(msgspec.structs.replace(removal, number=int(folder.name)))
        except (msgspec.DecodeError, UnicodeError) as error:
            raise XtError(
                f"{folder / RECORD} is damaged. Restore it, or delete it to give up undoing that removal."
            ) from error
    return sorted(found, key=lambda removal: removal.number)


def _in_force(home: Home, source: str, partition: Partition) -> list[Part]:
    """A league-season that was removed and then imported again is wanted after all."""
    return [
        part
        for removal in removals(home)
        for part in removal.parts
        if (part.source, part.partition) == (source, partition) and part.keeps_out != "nothing"
        if part.keeps_out == "matches" or removal.state != "removed" or not home.raw(source).names(partition)
    ]


def is_removed(home: Home, source: str, partition: Partition) -> bool:
    """Whether fetches must leave the league-season alone."""
    return any(part.keeps_out == "season" for part in _in_force(home, source, partition))


def removed_matches(home: Home, source: str, partition: Partition) -> list[HeldMatch]:
    """Those that fetches must leave alone."""
    return [match for part in _in_force(home, source, partition) for match in part.matches]


def left_out(raw: Raw, partition: Partition) -> set[int]:
    if not raw.holds(partition, LEFT_OUT):
        return set()
    try:
        return msgspec.json.decode(raw.read(partition, LEFT_OUT), type=set[int])
    except DamagedRaw as error:
        path = raw.path(partition, LEFT_OUT)
        raise XtError(f"{path} is damaged. Delete it, and remove its matches again.") from error


def leave_out(raw: Raw, partition: Partition, ids: Iterable[int]) -> None:
    raw.write(partition, LEFT_OUT, msgspec.json.encode(sorted({*left_out(raw, partition), *ids})))


def let_in(raw: Raw, partition: Partition, ids: Iterable[int]) -> None:
    before = left_out(raw, partition)
    if rest := before.difference(ids):
        raw.write(partition, LEFT_OUT, msgspec.json.encode(sorted(rest)))
    elif before:
        raw.delete(partition, LEFT_OUT)
