"""Understat as a source. It has no events, so it may join any home or stand alone."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import TYPE_CHECKING

from xt_resources.competitions import TOP_FIVE, Partition, running_season, split_season
from xt_resources.errors import Refused, UsageError
from xt_resources.progress import Progress
from xt_resources.sources.contract import Selection, Source
from xt_resources.sources.importer.copies import EVENTS, Copy, Files, Offer
from xt_resources.sources.removed import is_removed
from xt_resources.sources.understat.leagues import FIRST_YEAR, LEAGUES, full_season
from xt_resources.storage.home import Home
from xt_resources.storage.raw import Raw

if TYPE_CHECKING:
    from xt_resources.sources.importer.cover import Cover
    from xt_resources.sources.importer.intake import Intake
    from xt_resources.sources.importer.shelves import Shelf

# The running season, and enough before it to fit contexG.
USUAL_SEASONS = 3
USUAL_MATCHES = 380


def _seasons() -> list[str]:
    return [split_season(year) for year in range(int(running_season(date.today())[:4]), FIRST_YEAR - 1, -1)]


def _checked(leagues: Sequence[str], seasons: Sequence[str]) -> Selection:
    if other := [league for league in leagues if league not in LEAGUES]:
        raise UsageError(f"Understat does not cover {other[0]}. Choose from: {', '.join(LEAGUES)}.")
    return Selection(tuple(leagues), tuple(map(full_season, seasons)))


class Understat(Source):
    name = "understat"
    credit = "Data: Understat."
    stores_seasons = True

    def shelf(self, home: Home, raw: Raw | None = None) -> "Shelf":
        from xt_resources.sources.understat.shelf import UnderstatShelf

        return UnderstatShelf(raw or home.raw(self.name))

    def options(self, named: Selection) -> Selection:
        return _checked(named.leagues, named.seasons)

    def offers(self, intake: "Intake") -> Iterator[Offer]:
        from xt_resources.sources.understat.offers import UnderstatOffers

        return iter(UnderstatOffers(intake.home.raw(self.name), intake))

    def is_same(self, offered: Files, held: Files) -> bool:
        from xt_resources.sources.understat.replies import MatchReply, decode

        return offered[EVENTS] == held[EVENTS] or decode(offered[EVENTS], MatchReply) == decode(
            held[EVENTS], MatchReply
        )

    def cover(self, home: Home, partition: Partition, copy: Copy) -> "Cover":
        from xt_resources.sources.understat.shelf import cover_of

        return cover_of(copy.files[EVENTS])

    def catalogue(self, home: Home) -> list[Partition]:
        return [Partition(league, season) for season in _seasons() for league in LEAGUES]

    def wanted(self, home: Home, named: Selection) -> list[Partition]:
        settings, offered = home.settings.understat, _seasons()
        asked = _checked(
            named.leagues or settings.leagues or TOP_FIVE,
            named.seasons or settings.seasons or offered[:USUAL_SEASONS],
        )
        if other := [season for season in asked.seasons if season not in offered]:
            raise UsageError(f"Understat has no {other[0]}: its seasons are {offered[-1]} to {offered[0]}.")
        return [partition for partition in self.catalogue(home) if partition in asked]

    def is_pending(self, home: Home, partition: Partition) -> bool:
        from xt_resources.sources.understat.fetching import is_open, missing
        from xt_resources.sources.understat.store import UnderstatStore

        if partition not in self.catalogue(home) or is_removed(home, self.name, partition):
            return False
        league = (store := UnderstatStore(home.raw(self.name), partition)).league()
        return league is None or is_open(store, league) or bool(missing(store, league))

    def estimate(self, home: Home, partitions: Sequence[Partition]) -> str | None:
        new = [partition for partition in partitions if not home.raw(self.name).names(partition)]
        if not new:
            return None
        hours = len(new) * USUAL_MATCHES * home.settings.http.pause_seconds / 3600
        return f"Up to {len(new) * USUAL_MATCHES:,} matches to fetch from Understat: about {hours:.1f} hours."

    def fetch(self, home: Home, partition: Partition, progress: Progress) -> None:
        from xt_resources.http import Client
        from xt_resources.sources.understat.fetching import ALTERNATIVES, fetch
        from xt_resources.sources.understat.store import UnderstatStore

        if not self.is_pending(home, partition):
            return
        try:
            with Client(home.settings.http, home.settings.understat.base_url) as client:
                fetch(client, UnderstatStore(home.raw(self.name), partition), date.today(), progress)
        except Refused as refusal:
            raise Refused(f"{refusal} {ALTERNATIVES}") from refusal


SOURCE = Understat()
