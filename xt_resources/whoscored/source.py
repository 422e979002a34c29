"""WhoScored's Opta events, from saved files or from the site."""

from collections.abc import Sequence
from pathlib import Path

from xt_resources.competitions import Partition
from xt_resources.home import Home
from xt_resources.source import EventSource, ImportReport, Progress, Reading, Selection


class WhoScored(EventSource):
    name = "whoscored"
    credit = "Data: Opta, via WhoScored.com"

    def import_paths(
        self, home: Home, paths: Sequence[Path], named: Selection, progress: Progress
    ) -> ImportReport:
        from xt_resources.whoscored.importing import import_matches

        return import_matches(home, paths, named, progress)

    def read(self, home: Home, partition: Partition) -> Reading:
        from xt_resources.whoscored.read import read_season

        return read_season(home.raw(self.name), partition)


SOURCE = WhoScored()
