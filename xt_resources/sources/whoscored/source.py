"""WhoScored's Opta events, from saved files or from the site."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path

from xt_resources.competitions import Partition
from xt_resources.sources.contract import EventSource, ImportReport, Progress, Reading, Selection
from xt_resources.sources.whoscored import plan
from xt_resources.sources.whoscored.fixtures import fixtures_frame, load_fixtures
from xt_resources.storage.home import Home


class WhoScored(EventSource):
    name = "whoscored"
    credit = "Data: Opta, via WhoScored.com"

    def import_paths(
        self, home: Home, paths: Sequence[Path], named: Selection, progress: Progress
    ) -> ImportReport:
        from xt_resources.sources.whoscored.importing import import_matches

        return import_matches(home, paths, named, progress)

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
        from xt_resources.sources.whoscored.read import read_season

        raw = home.raw(self.name)
        return replace(read_season(raw, partition), fixtures=fixtures_frame(load_fixtures(raw, partition)))


SOURCE = WhoScored()
