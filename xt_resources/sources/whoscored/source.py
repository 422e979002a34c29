"""WhoScored's Opta events, from saved files or from the site."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING

from xt_resources.competitions import Partition
from xt_resources.progress import Progress
from xt_resources.sources.contract import EventSource, Reading, Selection
from xt_resources.sources.importer.copies import Facts, Files, Offer
from xt_resources.sources.whoscored import plan
from xt_resources.sources.whoscored.fixtures import fixtures_frame, load_fixtures
from xt_resources.sources.whoscored.repeats import repeats
from xt_resources.sources.whoscored.stored import SITE_IDS, describe, file_name
from xt_resources.storage.home import Home

if TYPE_CHECKING:
    from xt_resources.sources.importer.intake import Intake


class WhoScored(EventSource):
    name = "whoscored"
    credit = "Data: Opta, via WhoScored.com"
    provider_ids = SITE_IDS

    def offers(self, intake: "Intake") -> Iterator[Offer]:
        from xt_resources.sources.whoscored.offers import WhoScoredOffers

        return iter(WhoScoredOffers(intake, self.shelf(intake.home)))

    def describe(self, files: Files) -> Facts:
        return describe(files)

    def checksums(self, home: Home, partition: Partition) -> dict[str, str]:
        """Whether a file is a second copy depends on the other league-seasons too."""
        checksums = super().checksums(home, partition)
        for match_id, reason in repeats(self.shelf(home), partition).items():
            checksums[file_name(match_id)] = reason
        return checksums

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
        reading = read_season(home, self.name, partition, left_out=repeats(self.shelf(home), partition))
        reading = replace(reading, fixtures=fixtures_frame(load_fixtures(raw, partition)))
        return with_gaps_filled(reading, partition)


SOURCE = WhoScored()
