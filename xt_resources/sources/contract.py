"""What a source does for the pipeline. Each is a subpackage whose `source.py` has a `SOURCE`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from xt_resources.competitions import Partition
from xt_resources.errors import UsageError, XtError, unknown
from xt_resources.storage.home import Home
from xt_resources.text import slug

if TYPE_CHECKING:
    import polars as pl

# Told how many of how many are done.
Progress = Callable[[int, int], None]


@dataclass(frozen=True)
class Selection:
    """The leagues and seasons named on the command line. None named means no limit."""

    leagues: tuple[str, ...] = ()
    seasons: tuple[str, ...] = ()

    def __contains__(self, partition: Partition) -> bool:
        return partition.league in (self.leagues or [partition.league]) and partition.season in (
            self.seasons or [partition.season]
        )


@dataclass
class ImportReport:
    """Counts are of matches."""

    added: int = 0
    updated: int = 0  # Replaced by a better copy, or moved to another league or season.
    unchanged: int = 0
    notices: list[str] = field(default_factory=list)  # Nothing is wrong, but the user should know.
    problems: list[str] = field(default_factory=list)  # A file that was not taken, and why.


@dataclass(frozen=True)
class Reading:
    """A league-season in neutral form. Each frame has the columns of its table in `tables.matches`."""

    results: "pl.DataFrame"
    events: "pl.DataFrame"  # Kick-offs need not be marked.
    lineups: "pl.DataFrame"
    rejected_matches: "pl.DataFrame"  # A match listed here is dropped from the frames above.
    fixtures: "pl.DataFrame"


class Source:
    name: str
    credit: str  # Shown under every table, plot and page.

    def leagues(self, home: Home) -> Iterable[str]:
        """League names that this source knows beyond the built-in ones."""
        return ()

    def import_paths(
        self, home: Home, paths: Sequence[Path], named: Selection, progress: Progress
    ) -> ImportReport:
        """Take files, folders and archives into `raw/`."""
        raise UsageError(f"There is nothing to import for {self.name}.")

    def prepare(self, home: Home, named: Selection) -> None:
        """Before a fetch: refuse what is not on offer, and learn what `wanted` needs. May use the network."""
        self.wanted(home, named)

    def wanted(self, home: Home, named: Selection) -> list[Partition]:
        """What to fetch, newest first: what `xt.toml` asks for, unless `named` says otherwise. No network."""
        return []

    def is_pending(self, home: Home, partition: Partition) -> bool:
        """Whether a fetch could add anything. No network."""
        return False

    def estimate(self, home: Home, partitions: Sequence[Partition]) -> str | None:
        """A sentence on how much there is to fetch and how long it will take."""
        return None

    def fetch(self, home: Home, partition: Partition, progress: Progress) -> None:
        """Add what is missing to `raw/`. `Refused` stops the source; another `XtError`, this partition."""

    def catalogue(self, home: Home) -> list[Partition]:
        """The league-seasons on offer. May use the network."""
        return self.wanted(home, Selection())


class EventSource(Source):
    """A provider of on-ball events. A home has one."""

    def read(self, home: Home, partition: Partition) -> Reading:
        """A fault in one match rejects that match; only a fault in the whole season raises."""
        raise NotImplementedError


def source_names() -> list[str]:
    return sorted(module.parent.name for module in Path(__file__).parent.glob("*/source.py"))


def get_source(typed: str) -> Source:
    name = slug(typed).replace("-", "")
    if name not in source_names():
        raise unknown("source", typed, source_names())
    source: Source = import_module(f"xt_resources.sources.{name}.source").SOURCE
    return source


def sources_in_use(home: Home) -> list[Source]:
    """Those that `raw/` holds, and those that `xt.toml` asks to fetch."""
    fetched = home.settings.fetched_sources()
    return [get_source(name) for name in source_names() if name in fetched or not home.raw(name).is_empty()]


def event_source(home: Home, adding: Source | None = None) -> EventSource | None:
    """The home's one event source. Refuses a second, whether it is there already or about to be added."""
    found = {
        source.name: source for source in (*sources_in_use(home), adding) if isinstance(source, EventSource)
    }
    if len(found) > 1:
        first, second, *_ = found
        raise XtError(
            f"This home is for {first} events, so it cannot also hold {second}: providers record events "
            "differently, and their values cannot be pooled. Give each its own --home."
        )
    return next(iter(found.values()), None)


def known_leagues(home: Home, source: Source | None = None) -> set[str]:
    """League names that this home accepts beyond the built-in ones."""
    sources = [*sources_in_use(home), *filter(None, [source])]
    held = {partition.league for each in sources for partition in home.raw(each.name).partitions()}
    return held | set(home.settings.leagues) | {league for each in sources for league in each.leagues(home)}
