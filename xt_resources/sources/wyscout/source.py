"""Wyscout as a source: its open data, and the files of its API."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from xt_resources.competitions import TOP_FIVE, Partition
from xt_resources.errors import Refused, UsageError, XtError
from xt_resources.progress import Progress
from xt_resources.sources.contract import EventSource, ImportReport, Reading, Selection
from xt_resources.sources.held import HeldMatch
from xt_resources.sources.removed import is_removed, left_out
from xt_resources.sources.wyscout.files import COMPETITIONS, EVENTS, MATCHES, PLAYERS, TEAMS
from xt_resources.sources.wyscout.store import held_matches, open_ids
from xt_resources.storage.home import Home
from xt_resources.storage.raw import Raw

if TYPE_CHECKING:
    from xt_resources.sources.feeds.store import FeedStore

LICENSED = "Data: Wyscout, under licence."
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

    def _api(self, home: Home) -> "FeedStore":
        from xt_resources.sources.feeds.store import FeedStore
        from xt_resources.sources.wyscout.feed import WyscoutFeed

        return FeedStore(home.raw(self.name), WyscoutFeed())

    def credit_for(self, home: Home, partition: Partition) -> str:
        is_open, is_licensed = (
            home.raw(self.name).holds(partition, EVENTS),
            bool(self._api(home).ids(partition)),
        )
        return " ".join([self.credit] * is_open + [LICENSED] * is_licensed) or self.credit

    def import_paths(
        self, home: Home, paths: Sequence[Path], named: Selection, progress: Progress
    ) -> ImportReport:
        wanted = [partition for partition in COMPETITIONS.values() if partition in named]
        return self._take(home, paths, wanted, progress, named)

    def _take(
        self,
        home: Home,
        paths: Sequence[Path],
        wanted: list[Partition],
        progress: Progress,
        named: Selection = Selection(),  # noqa: B008
    ) -> ImportReport:
        from xt_resources.sources.feeds.importing import FeedImport, is_conversion
        from xt_resources.sources.incoming import walk
        from xt_resources.sources.wyscout.importing import take

        report, from_api = ImportReport(), FeedImport(home, self._api(home), named)
        files = (file for file in walk(paths, report.problems) if not is_conversion(file))
        take(home.raw(self.name), files, wanted, report, progress, from_api.take)
        if report.matches:
            self._prefer_open_data(home)
        elif not (from_api.new or report.problems):
            _offered(named)
        from_api.finish(report, progress, lambda: open_ids(home.raw(self.name)))
        return report

    def _prefer_open_data(self, home: Home) -> None:
        """A match that is held both ways counts once. The API's file is set aside, beside the leagues."""
        places = (api := self._api(home)).places()
        for match_id in open_ids(api.raw).intersection(places) if places else ():
            api.move(match_id, places[match_id], Partition())

    def checksums(self, home: Home, partition: Partition) -> dict[str, str]:
        return self._api(home).checksums(partition)

    def put_back(self, home: Home, partition: Partition, removed: Raw) -> None:
        self._api(home).put_back(partition, removed)
        super().put_back(home, partition, removed)
        self._prefer_open_data(home)

    def held(self, home: Home, partition: Partition) -> list[HeldMatch]:
        raw = home.raw(self.name)
        gone = left_out(raw, partition)
        from_api = [match for match in self._api(home).held(partition) if match.match_id not in gone]
        return held_matches(raw, partition) + from_api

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
        from xt_resources.sources.feeds import reading as from_api
        from xt_resources.sources.wyscout.reading import read

        raw, api = home.raw(self.name), self._api(home)
        gone, ids = left_out(raw, partition), api.ids(partition)
        if not ids:
            return read(raw, partition).without(gone)
        licensed = from_api.read(api, partition, [each for each in ids if each not in gone])
        return (
            licensed.joined(read(raw, partition).without(gone)) if raw.holds(partition, EVENTS) else licensed
        )


SOURCE = Wyscout()
