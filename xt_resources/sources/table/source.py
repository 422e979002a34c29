"""Events that a user coded or converted, as a table."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from xt_resources.code_version import digest
from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.sources.contract import EventSource, Reading
from xt_resources.sources.importer.copies import EVENTS, Copy, Facts, Files, Offer
from xt_resources.sources.table.store import decode
from xt_resources.storage.home import Home

if TYPE_CHECKING:
    from xt_resources.sources.importer.intake import Intake


class OwnTable(EventSource):
    name = "table"
    credit = "Data: own table of events"

    def offers(self, intake: "Intake") -> Iterator[Offer]:
        from xt_resources.sources.table.offers import offers

        return offers(intake)

    def describe(self, files: Files) -> Facts:
        from xt_resources.sources.table.offers import facts_of

        return facts_of(decode(files[EVENTS]))

    def is_same(self, offered: Files, held: Files) -> bool:
        """The same rows, read the same way, are the same copy whatever their file is called."""
        with suppress(XtError):
            new, old = (decode(files[EVENTS]) for files in (offered, held))
            new.about.file_name, old.about.file_name = "", ""
            return new == old
        return False

    def pieces(self, copy: Copy) -> list[Copy]:
        from xt_resources.sources.table.offers import as_copy

        with suppress(XtError):
            return list(map(as_copy, decode(copy.files.get(EVENTS, b"")).pieces))
        return []

    def join(self, pieces: Sequence[Copy]) -> Copy:
        from xt_resources.sources.table.joining import join
        from xt_resources.sources.table.offers import as_copy

        matches = [decode(each.files[EVENTS]) for each in pieces]
        return as_copy(join([piece for match in matches for piece in match.pieces or [match]]))

    def checksums(self, home: Home, partition: Partition) -> dict[str, str]:
        """An id that another league-season uses for someone else changes how this one is read."""
        raw = home.raw(self.name)
        own = raw.checksums(partition)
        if not own or raw.partitions() == [partition]:
            return own
        from xt_resources.sources.table.settled import settled_ids

        return own | {"other seasons": digest(settled_ids(home, self.name, partition))}

    def read(self, home: Home, partition: Partition) -> Reading:
        from xt_resources.sources.table.reading import read_season

        return read_season(home, self.name, partition)


SOURCE = OwnTable()
