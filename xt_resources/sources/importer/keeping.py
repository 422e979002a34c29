"""Changing what a home holds of one source, so that no copy is lost even if the process is killed."""

from datetime import datetime

from xt_resources.competitions import Partition
from xt_resources.sources.contract import Source
from xt_resources.sources.importer.copies import EVENTS, Copy, Facts
from xt_resources.sources.importer.holdings import HeldCopy, Holdings
from xt_resources.sources.importer.shelves import Shelf
from xt_resources.sources.removed import (
    Cause,
    Part,
    Removal,
    aside_of,
    forget_removal,
    next_number,
    save_removal,
)
from xt_resources.storage.home import Home


class Keeper:
    """Stores matches, and first copies what they displace to a numbered folder of `removed/`.

    That folder's record says `undoing` until `finish`, so the next command puts back what a killed import displaced.
    """

    def __init__(self, home: Home, source: Source, cause: Cause) -> None:
        self.home, self.source, self.cause = home, source, cause
        self.shelf = source.shelf(home)
        self.holdings = Holdings(self.shelf)
        self._open: list[tuple[Removal, Shelf]] = []
        # Copies that were set aside only while they moved, by the number of their folder.
        self._passing: list[tuple[int, HeldCopy]] = []

    def _room_for(self, held: HeldCopy) -> tuple[Removal, Shelf]:
        for removal, shelf in self._open:
            if not any(
                part.partition == held.partition and held.match_id in part.ids for part in removal.parts
            ):
                return removal, shelf
        now = datetime.now().replace(microsecond=0)
        removal = Removal(next_number(self.home), now, [], "undoing", self.cause)
        self._open.append(
            (removal, self.source.shelf(self.home, aside_of(self.home, removal, self.source.name)))
        )
        return self._open[-1]

    def set_aside(self, held: HeldCopy, *, is_passing: bool = False) -> int | None:
        """Copy a held match to `removed/`, and give the folder's number. A damaged file has nothing to keep.

        A copy that `is_passing` is about to be stored elsewhere, and is kept only until that is safely done.
        """
        if EVENTS not in (files := self.shelf.files(*held.key)):
            return None
        removal, shelf = self._room_for(held)
        part = next((part for part in removal.parts if part.partition == held.partition), None)
        if part is None:
            removal.parts.append(part := Part(self.source.name, held.partition, [], False, "nothing"))
            save_removal(self.home, removal)
        part.matches.append(held.facts.match)
        shelf.put(held.partition, Copy(held.facts, files))
        if is_passing:
            self._passing.append((removal.number, held))
        return removal.number

    def put(self, partition: Partition, copy: Copy, instead_of: HeldCopy | None = None) -> HeldCopy:
        new = HeldCopy(partition, copy.facts)
        if instead_of and instead_of.key != new.key:
            self.drop(instead_of)
        elif instead_of:
            self.holdings.discard(instead_of)
        self.shelf.put(partition, copy)
        self.holdings.add(new)
        return new

    def drop(self, held: HeldCopy) -> None:
        self.shelf.drop(*held.key)
        self.holdings.discard(held)

    def move(self, held: HeldCopy, partition: Partition, facts: Facts) -> HeldCopy:
        """Hold a match in this league-season, under the id in these facts."""
        new = HeldCopy(partition, facts)
        if new.key == held.key or self.shelf.move(*held.key, partition, facts):
            self.holdings.discard(held)
            self.holdings.add(new)
            return new
        files = self.shelf.files(*held.key)
        self.set_aside(held, is_passing=True)
        return self.put(partition, Copy(facts, files), held)

    def commit(self) -> None:
        for _, shelf in self._open:
            shelf.flush()
        self.shelf.flush()

    def finish(self) -> None:
        self.commit()
        for removal, shelf in self._open:
            for held in (held for number, held in self._passing if number == removal.number):
                shelf.drop(*held.key)
                for part in removal.parts:
                    if part.partition == held.partition:
                        part.matches.remove(held.facts.match)
            shelf.flush()
            removal.parts, removal.state = [part for part in removal.parts if part.matches], "removed"
            (save_removal if removal.parts else forget_removal)(self.home, removal)
        self._open, self._passing = [], []
