"""Wyscout's open data as a source."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from xt_resources.competitions import TOP_FIVE, Partition
from xt_resources.errors import Refused, UsageError, XtError
from xt_resources.progress import Progress
from xt_resources.sources.contract import EventSource, ImportReport, Reading, Selection
from xt_resources.sources.held import HeldMatch
from xt_resources.sources.removed import is_removed, left_out
from xt_resources.sources.wyscout.files import COMPETITIONS, EVENTS, MATCHES, PLAYERS, TEAMS
from xt_resources.storage.home import Home

# The ids of the files at figshare. The events come last, so that they are never held without their lists.
DOWNLOADS = {TEAMS: 15073697, PLAYERS: 15073721, "matches.zip": 14464622, "events.zip": 14464685}


def _offered(named: Selection) -> list[Partition]:
    found = [partition for partition in COMPETITIONS.values() if partition in named]
    if not found or set(named.leagues) - {partition.league for partition in found}:
        raise UsageError(f"Wyscout's open data has only {', '.join(map(str, COMPETITIONS.values()))}.")
    return found


def _picked(home: Home, named: Selection) -> Selection:
    """A competition has one season, so either name picks it. With none, the five leagues."""
    settings = home.settings.wyscout
    choices = (named, Selection(settings.leagues, settings.seasons), Selection(TOP_FIVE))
    return next(choice for choice in choices if choice != Selection())


class Wyscout(EventSource):
    name = "wyscout"
    credit = "Data: Wyscout, published by Pappalardo et al., Scientific Data 6, 236 (2019), CC BY 4.0."
    stores_seasons = True

    def import_paths(
        self, home: Home, paths: Sequence[Path], named: Selection, progress: Progress
    ) -> ImportReport:
        return self._take(home, paths, _offered(named), progress)

    def _take(
        self, home: Home, paths: Sequence[Path], wanted: list[Partition], progress: Progress
    ) -> ImportReport:
        from xt_resources.sources.incoming import walk
        from xt_resources.sources.wyscout.importing import take

        report = ImportReport()
        take(home.raw(self.name), walk(paths, report.problems), wanted, report, progress)
        return report

    def held(self, home: Home, partition: Partition) -> list[HeldMatch]:
        from xt_resources.sources.wyscout.store import held_matches

        return held_matches(home.raw(self.name), partition)

    def catalogue(self, home: Home) -> list[Partition]:
        return list(COMPETITIONS.values())

    def prepare(self, home: Home, named: Selection) -> None:
        _offered(_picked(home, named))

    def wanted(self, home: Home, named: Selection) -> list[Partition]:
        return [partition for partition in COMPETITIONS.values() if partition in _picked(home, named)]

    def is_pending(self, home: Home, partition: Partition) -> bool:
        if is_removed(home, self.name, partition):
            return False
        held = home.raw(self.name).names(partition)
        return partition in COMPETITIONS.values() and not {EVENTS, MATCHES, PLAYERS, TEAMS} <= set(held)

    def estimate(self, home: Home, partitions: Sequence[Partition]) -> str | None:
        return "Downloading Wyscout's open data, about 80 MB." if partitions else None

    def fetch(self, home: Home, partition: Partition, progress: Progress) -> None:
        """One archive holds every competition, so the first fetch serves all that are wanted."""
        from xt_resources.http import Client

        if not self.is_pending(home, partition):
            return
        wanted = [
            each
            for each in (partition, *self.wanted(home, Selection()))
            if not is_removed(home, self.name, each) and not left_out(home.raw(self.name), each)
        ]
        with (
            Client(home.settings.http, home.settings.wyscout.base_url, pause_seconds=0) as client,
            TemporaryDirectory() as folder,
        ):
            for name, number in DOWNLOADS.items():
                Path(folder, name).write_bytes(client.download(f"files/{number}", progress))
                report = self._take(home, [Path(folder, name)], wanted, lambda done, total: None)
                if report.problems:
                    problem = report.problems[0].removeprefix(folder)[1:]
                    raise Refused(f"The download is not sound. {problem} Run xt build again.")
        if self.is_pending(home, partition):
            raise XtError(f"The download does not hold {partition}. Check base_url in xt.toml.")

    def read(self, home: Home, partition: Partition) -> Reading:
        from xt_resources.sources.wyscout.reading import read

        raw = home.raw(self.name)
        return read(raw, partition).without(left_out(raw, partition))


SOURCE = Wyscout()
