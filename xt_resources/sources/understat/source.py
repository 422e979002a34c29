"""Understat as a source. It has no events, so it may join any home or stand alone."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path

from xt_resources.competitions import TOP_FIVE, Partition, running_season, split_season
from xt_resources.errors import Refused, UsageError
from xt_resources.progress import Progress
from xt_resources.sources.contract import ImportReport, Selection, Source
from xt_resources.sources.held import HeldMatch
from xt_resources.sources.removed import is_removed
from xt_resources.sources.understat.leagues import FIRST_YEAR, LEAGUES, full_season
from xt_resources.storage.home import Home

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

    def import_paths(
        self, home: Home, paths: Sequence[Path], named: Selection, progress: Progress
    ) -> ImportReport:
        from xt_resources.sources.incoming import walk
        from xt_resources.sources.understat.importing import take

        report, named = ImportReport(), _checked(named.leagues, named.seasons)
        take(home.raw(self.name), walk(paths, report.problems), named, report, progress)
        return report

    def held(self, home: Home, partition: Partition) -> list[HeldMatch]:
        from xt_resources.sources.understat.store import Store

        return Store(home.raw(self.name), partition).held()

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
        from xt_resources.sources.understat.store import Store

        if partition not in self.catalogue(home) or is_removed(home, self.name, partition):
            return False
        league = (store := Store(home.raw(self.name), partition)).league()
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
        from xt_resources.sources.understat.store import Store

        if not self.is_pending(home, partition):
            return
        try:
            with Client(home.settings.http, home.settings.understat.base_url) as client:
                fetch(client, Store(home.raw(self.name), partition), date.today(), progress)
        except Refused as refusal:
            raise Refused(f"{refusal} {ALTERNATIVES}") from refusal


SOURCE = Understat()
