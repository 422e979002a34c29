"""Wyscout as a source: its open data, and the files of its API."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from xt_resources.competitions import TOP_FIVE, Partition
from xt_resources.errors import Refused, UsageError, XtError
from xt_resources.files import scratch_folder
from xt_resources.progress import Progress
from xt_resources.sources.contract import EventSource, Reading, Selection
from xt_resources.sources.importer.copies import Copy, Files, Offer
from xt_resources.sources.removed import is_removed, left_out
from xt_resources.sources.wyscout.files import COMPETITIONS, EVENTS, MATCHES, PLAYERS, TEAMS
from xt_resources.storage.home import Home
from xt_resources.storage.raw import Raw

if TYPE_CHECKING:
    from xt_resources.sources.feeds.store import FeedStore
    from xt_resources.sources.importer.cover import Cover
    from xt_resources.sources.importer.intake import Intake
    from xt_resources.sources.importer.shelves import Shelf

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

    def shelf(self, home: Home, raw: Raw | None = None) -> "Shelf":
        from xt_resources.sources.feeds.shelf import FeedShelf
        from xt_resources.sources.importer.shelves import Register
        from xt_resources.sources.wyscout.shelf import WyscoutShelf

        api = FeedShelf(raw or home.raw(self.name), self._api(home).feed)
        return WyscoutShelf(api, home.raw(self.name), Register(None if raw else home, self.name))

    def offers(self, intake: "Intake") -> Iterator[Offer]:
        from xt_resources.sources.feeds.offers import FeedOffers
        from xt_resources.sources.wyscout.offers import OpenDataOffers

        from_api = FeedOffers(self._api(intake.home), intake)
        yield from OpenDataOffers(intake.home.raw(self.name), intake, from_api.take)
        yield from from_api

    def is_same(self, offered: Files, held: Files) -> bool:
        from xt_resources.sources.wyscout.shelf import is_same

        return is_same(offered, held)

    def cover(self, home: Home, partition: Partition, copy: Copy) -> "Cover":
        """Of a match that comes both ways the open data's copy is held, as the rest of its season is from there."""
        from xt_resources.sources.wyscout.shelf import is_open_data

        return replace(super().cover(home, partition, copy), gaps=int(not is_open_data(copy.files)))

    def checksums(self, home: Home, partition: Partition) -> dict[str, str]:
        return self._api(home).checksums(partition)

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
        from xt_resources.sources.importing import take_files

        if not self.is_pending(home, partition):
            return
        wanted = tuple(
            each.league
            for each in (partition, *self.wanted(home, Selection()))
            if not is_removed(home, self.name, each) and not left_out(home.raw(self.name), each)
        )
        with (
            Client(home.settings.http, home.settings.wyscout.base_url, pause_seconds=0) as client,
            scratch_folder() as folder,
        ):
            for name, number in DOWNLOADS.items():
                Path(folder, name).write_bytes(client.download(f"files/{number}", progress))
                report = take_files(home, self, [Path(folder, name)], Selection(wanted))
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
        licensed = from_api.read(home, self.name, api.feed, partition, gone)
        return (
            licensed.joined(read(raw, partition).without(gone)) if raw.holds(partition, EVENTS) else licensed
        )


SOURCE = Wyscout()
