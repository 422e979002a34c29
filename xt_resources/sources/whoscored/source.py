"""WhoScored's Opta events, from saved files or from the site."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

from xt_resources.competitions import Partition
from xt_resources.progress import Progress
from xt_resources.sources.contract import EventSource, ImportReport, Reading, Selection
from xt_resources.sources.held import HeldMatch
from xt_resources.sources.incoming import Incoming
from xt_resources.sources.whoscored import plan
from xt_resources.sources.whoscored.fixtures import fixtures_frame, load_fixtures
from xt_resources.sources.whoscored.register import Register, file_name
from xt_resources.sources.whoscored.store import Store
from xt_resources.storage.home import Home
from xt_resources.storage.raw import Raw


class WhoScored(EventSource):
    name = "whoscored"
    credit = "Data: Opta, via WhoScored.com"

    def recognises(self, file: Incoming) -> bool:
        from xt_resources.sources.tabular.sheets import is_table_of

        return super().recognises(file) or is_table_of(file, self.name)

    def import_paths(
        self, home: Home, paths: Sequence[Path], named: Selection, progress: Progress
    ) -> ImportReport:
        from xt_resources.sources.whoscored.importing import import_matches

        return import_matches(home, paths, named, progress)

    def checksums(self, home: Home, partition: Partition) -> dict[str, str]:
        """Whether a file is a second copy depends on the other league-seasons too."""
        checksums = super().checksums(home, partition)
        for match_id, reason in Register(home).repeats(partition).items():
            checksums[file_name(match_id)] = reason
        return checksums

    def held(self, home: Home, partition: Partition) -> list[HeldMatch]:
        return Register(home).matches(partition)

    def put_back(self, home: Home, partition: Partition, removed: Raw) -> None:
        Store(home).put_back(partition, removed)
        super().put_back(home, partition, removed)

    def wanted(self, home: Home, named: Selection) -> list[Partition]:
        return plan.wanted(home, named, date.today())

    def is_pending(self, home: Home, partition: Partition) -> bool:
        return plan.is_pending(home, partition)

    def estimate(self, home: Home, partitions: Sequence[Partition]) -> str | None:
        return plan.estimate(home, partitions, date.today()) if partitions else None

    def fetch(self, home: Home, partition: Partition, progress: Progress) -> None:
        from xt_resources.sources.whoscored.scraping import scrape

        scrape(home, partition, progress)

    def read(self, home: Home, partition: Partition) -> Reading:
        from xt_resources.sources.whoscored.read import read_season, with_gaps_filled

        raw = home.raw(self.name)
        reading = read_season(home, self.name, partition, left_out=Register(home).repeats(partition))
        reading = replace(reading, fixtures=fixtures_frame(load_fixtures(raw, partition)))
        return with_gaps_filled(reading, partition)


SOURCE = WhoScored()
