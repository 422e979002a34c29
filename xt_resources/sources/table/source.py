"""Events that a user coded or converted, as a table."""

from collections.abc import Sequence
from pathlib import Path

from xt_resources.competitions import Partition
from xt_resources.progress import Progress
from xt_resources.sources.contract import EventSource, ImportReport, Reading, Selection
from xt_resources.sources.held import HeldMatch
from xt_resources.sources.incoming import Incoming
from xt_resources.sources.table.store import Store, stored
from xt_resources.storage.home import Home
from xt_resources.storage.raw import Raw


class OwnTable(EventSource):
    name = "table"
    credit = "Data: own table of events"

    def recognises(self, file: Incoming) -> bool:
        from xt_resources.sources.tabular.sheets import is_table_of

        return is_table_of(file, self.name)

    def import_paths(
        self, home: Home, paths: Sequence[Path], named: Selection, progress: Progress
    ) -> ImportReport:
        from xt_resources.sources.table.importing import import_tables

        return import_tables(home, paths, named, progress)

    def held(self, home: Home, partition: Partition) -> list[HeldMatch]:
        matches = stored(home.raw(self.name), partition)
        return [
            match.about.held_as(match_id) if match else HeldMatch(match_id) for match_id, match in matches
        ]

    def put_back(self, home: Home, partition: Partition, removed: Raw) -> None:
        Store(home.raw(self.name)).put_back(partition, removed)
        super().put_back(home, partition, removed)

    def read(self, home: Home, partition: Partition) -> Reading:
        from xt_resources.sources.table.reading import read_season

        return read_season(home.raw(self.name), partition)


SOURCE = OwnTable()
