"""StatsBomb as a source: its open data, and files of the same form."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from xt_resources.competitions import Partition
from xt_resources.errors import UsageError, nearest
from xt_resources.progress import Progress
from xt_resources.sources.contract import EventSource, Reading, Selection
from xt_resources.sources.importer.copies import Copy, Offer
from xt_resources.sources.removed import is_removed, removed_matches
from xt_resources.sources.statsbomb import fetching
from xt_resources.sources.statsbomb.credit import OPEN, credit
from xt_resources.sources.statsbomb.identity import played
from xt_resources.sources.statsbomb.shelf import PROVIDER_IDS, StatsBombShelf
from xt_resources.sources.statsbomb.store import (
    EVENTS,
    FRAMES,
    StatsBombStore,
    framed_events,
    is_from_table,
    league_of,
)
from xt_resources.storage.home import Home
from xt_resources.storage.raw import Raw

if TYPE_CHECKING:
    from xt_resources.http import Client
    from xt_resources.sources.importer.cover import Cover
    from xt_resources.sources.importer.intake import Intake

# Names that are known, however they are spaced, before the list of competitions has been downloaded.
OTHER_LEAGUES = (
    "fa-womens-super-league",
    "indian-super-league",
    "liga-profesional",
    "major-league-soccer",
    "north-american-league",
    "nwsl",
)
PAUSE_SECONDS = 0.05
SEE_LIST = "For the list, run xt competitions --source statsbomb."


def _picked(home: Home, named: Selection) -> Selection:
    """Seasons differ from one competition to the next, so a named league is not held to those in `xt.toml`."""
    settings = home.settings.statsbomb
    return named if named.leagues else Selection(settings.leagues, named.seasons or settings.seasons)


class StatsBomb(EventSource):
    name = "statsbomb"
    credit = OPEN
    provider_ids = PROVIDER_IDS

    def _store(self, home: Home) -> StatsBombStore:
        return StatsBombStore(home.raw(self.name))

    def _client(self, home: Home) -> "Client":
        from xt_resources.http import Client

        http = home.settings.http
        return Client(http, home.settings.statsbomb.base_url, min(PAUSE_SECONDS, http.pause_seconds))

    def leagues(self, home: Home) -> Iterable[str]:
        store = self._store(home)
        return {*OTHER_LEAGUES, *(partition.league for partition in (*store.offers(), *store.lists()))}

    def possible_league(self, typed: str) -> str | None:
        """Its list grows, so a name is checked once the list has been fetched or imported."""
        return league_of(typed) or None

    def offers(self, intake: "Intake") -> Iterator[Offer]:
        from xt_resources.sources.statsbomb.offers import StatsBombOffers

        return iter(StatsBombOffers(self._store(intake.home), intake))

    def shelf(self, home: Home, raw: Raw | None = None) -> StatsBombShelf:
        return StatsBombShelf(raw or home.raw(self.name), self._store(home))

    def cover(self, home: Home, partition: Partition, copy: Copy) -> "Cover":
        """A table is further from what was recorded than the events, and so are events that their list denies."""
        listed, content = (
            self._store(home).listing(partition).get(copy.facts.match.match_id),
            copy.files[EVENTS],
        )
        is_denied = listed is not None and played(content).fit(listed) < 3
        framed = (
            played(content).event_ids.intersection(framed_events(copy.files[FRAMES]))
            if FRAMES in copy.files
            else ()
        )
        unframed = Copy(copy.facts, {kind: each for kind, each in copy.files.items() if kind != FRAMES})
        cover = super().cover(home, partition, unframed)
        return replace(cover, gaps=is_from_table(content) + is_denied, extras=(len(framed),))

    def credit_for(self, home: Home, partition: Partition) -> str:
        return credit(self._store(home), partition, home.settings.statsbomb.fetch)

    def _removed(self, home: Home, partition: Partition) -> set[int]:
        return {match.match_id for match in removed_matches(home, self.name, partition)}

    def catalogue(self, home: Home) -> list[Partition]:
        with self._client(home) as client:
            fetching.fetch_offers(client, self._store(home))
        return sorted(self._store(home).offers())

    def prepare(self, home: Home, named: Selection) -> None:
        picked = _picked(home, named)
        if picked == Selection():
            if not home.raw(self.name).partitions():
                raise UsageError(f"Pick StatsBomb's competitions with --league and --season. {SEE_LIST}")
            return

        def lacking() -> list[str]:
            found = {name for partition in self.wanted(home, named) for name in partition}
            names = (*picked.leagues, *picked.seasons)
            return [name for name in names if name not in found]

        if lacking():
            self.catalogue(home)
        if names := lacking():
            leagues = {partition.league for partition in self._store(home).offers()}
            hint = f" {nearest(names[0], leagues)}" if names[0] in set(picked.leagues) - leagues else ""
            raise UsageError(f"StatsBomb's open data has no {' '.join(names)}.{hint} {SEE_LIST}")

    def wanted(self, home: Home, named: Selection) -> list[Partition]:
        picked = _picked(home, named)
        found = [each for each in self._store(home).offers() if each in picked and picked != Selection()]
        return sorted(found, key=lambda partition: partition[::-1], reverse=True)

    def is_pending(self, home: Home, partition: Partition) -> bool:
        store = self._store(home)
        if is_removed(home, self.name, partition):
            return False
        removed = self._removed(home, partition)
        is_new = not (store.raw.names(partition) and store.listed(partition)) and not removed
        return is_new or bool(set(fetching.missing(store, partition)) - removed)

    def estimate(self, home: Home, partitions: Sequence[Partition]) -> str | None:
        if not partitions:
            return None
        return (
            f"Downloading StatsBomb's {', '.join(map(str, partitions))}. "
            "A match is 3 MB before compression, and takes about a second. Its 360 frames, if any, are more."
        )

    def fetch(self, home: Home, partition: Partition, progress: Progress) -> None:
        from xt_resources.sources.importing import importing_fetched

        def file_unlisted() -> None:
            with importing_fetched(home, self) as importer:
                importer.take_all(self.offers(importer.intake))

        with self._client(home) as client:
            removed = self._removed(home, partition)
            fetching.fetch_season(client, self._store(home), partition, progress, removed, file_unlisted)

    def read(self, home: Home, partition: Partition) -> Reading:
        from xt_resources.sources.statsbomb.reading import read

        return read(home, self.name, partition)


SOURCE = StatsBomb()
