"""What a source does for the pipeline. Each is a subpackage whose `source.py` has a `SOURCE`."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from importlib import import_module
from pathlib import Path
from types import MappingProxyType
from typing import TYPE_CHECKING, NamedTuple

from xt_resources.competitions import Partition, find_league, parse_league, parse_season
from xt_resources.errors import UsageError, XtError, unknown
from xt_resources.files import children, scratch_folder
from xt_resources.progress import Progress
from xt_resources.source_names import source_names
from xt_resources.storage.home import Home
from xt_resources.text import slug

if TYPE_CHECKING:
    import polars as pl

    from xt_resources.sources.held import HeldMatch
    from xt_resources.sources.importer.copies import Copy, Facts, Files, Offer
    from xt_resources.sources.importer.cover import Cover
    from xt_resources.sources.importer.intake import Intake
    from xt_resources.sources.importer.shelves import Shelf
    from xt_resources.storage.raw import Raw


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
    """Counts are of matches, or of the files of a user's own lists."""

    added: int = 0
    updated: int = 0  # Replaced by a better copy, or moved to another league or season.
    unchanged: int = 0
    notices: list[str] = field(default_factory=list)  # Nothing is wrong, but the user should know.
    problems: list[str] = field(default_factory=list)  # A file that was not taken, and why.
    unit: tuple[str, str] = field(default=("match", "matches"), repr=False)

    @property
    def matches(self) -> int:
        return self.added + self.updated + self.unchanged


@dataclass(frozen=True)
class Reading:
    """A league-season in neutral form. Each frame has the columns of its table in `tables.matches`."""

    results: "pl.DataFrame"
    events: "pl.DataFrame"  # Kick-offs need not be marked.
    lineups: "pl.DataFrame"
    rejected_matches: "pl.DataFrame"  # A match listed here is dropped from the frames above.
    fixtures: "pl.DataFrame"
    # `match_id` and `flag`: what the source had to infer or assume, in a row each. It joins `matches.flag`.
    flags: "pl.DataFrame | None" = None
    # `match_id` of those that were knowingly recorded in part: one team, one half or some kinds of event.
    partial: "pl.DataFrame | None" = None
    # In any order, with a `kick_no` that rises through each shoot-out.
    shoot_outs: "pl.DataFrame | None" = None
    # What the provider says of the stage, round and group of the matches and fixtures.
    stated_rounds: "pl.DataFrame | None" = None
    # As `event_pressures` and `event_frames`, from a provider that records them.
    pressures: "pl.DataFrame | None" = None
    freeze_frames: "pl.DataFrame | None" = None
    # `match_id` and `remark`: what a build should say of a match that is sound all the same.
    remarks: "pl.DataFrame | None" = None
    # The provider's own text for an id, as `text_ids.numbered` leaves it.
    text_ids: Mapping[int, str] = field(default_factory=dict)

    @classmethod
    def of(cls, frames: Mapping[str, "pl.DataFrame"]) -> "Reading":
        return cls(**frames, text_ids={})

    @property
    def frames(self) -> dict[str, "pl.DataFrame"]:
        return {name: each for name, each in vars(self).items() if name != "text_ids" and each is not None}

    def rejections(self) -> "pl.DataFrame":
        """List the `match_id` and `reason` of each match that a build rejects."""
        import polars as pl

        from xt_resources.sql import query

        found = query(
            Path(__file__).with_name("rejections.sql"),
            results=self.results,
            events=self.events,
            lineups=self.lineups,
            partial=self.results.clear() if self.partial is None else self.partial,
        )
        return pl.concat([self.rejected_matches.select("match_id", "reason"), found], how="vertical_relaxed")

    def joined(self, other: "Reading") -> "Reading":
        """With the other's matches too."""
        import polars as pl

        both = {
            name: pl.concat(
                [each.frames[name] for each in (self, other) if name in each.frames], how="diagonal_relaxed"
            )
            for name in {*self.frames, *other.frames}
        }
        return Reading(**both, text_ids={**self.text_ids, **other.text_ids})

    def without(self, match_ids: Collection[int]) -> "Reading":
        """As if those matches were not held. They stay among the fixtures."""
        frames = {
            name: frame for name, frame in self.frames.items() if name not in ("fixtures", "stated_rounds")
        }
        kept = (
            {name: frame.filter(~frame["match_id"].is_in(list(match_ids))) for name, frame in frames.items()}
            if match_ids
            else {}
        )
        return replace(self, **kept)  # type: ignore[arg-type]


def rejected_for(reasons: Mapping[int, str]) -> "pl.DataFrame":
    """Give the rows of `rejected_matches` for some matches, each with its reason."""
    import polars as pl

    return pl.DataFrame(sorted(reasons.items()), {"match_id": pl.Int64, "reason": pl.String}, orient="row")


class LooseSeason(NamedTuple):
    """A league-season to be read with no home."""

    partition: Partition
    read: Callable[[], Reading]
    source: str
    credit: str


class Source:
    name: str
    credit: str  # Shown under every table, plot and page.
    stores_seasons = False  # Whether one file in `raw/` holds many matches.
    # What each kind of file of a match is called in `raw/`, with `{}` for the match's id.
    file_names: Mapping[str, str] = MappingProxyType({"events": "{}.json"})
    # A number in a file's name that is in this range can be the provider's id, and so beats one that we made.
    provider_ids = range(0)

    def credit_for(self, home: Home, partition: Partition) -> str:
        """A provider that publishes open data also licenses other data, which must not pass for open."""
        return self.credit

    def leagues(self, home: Home) -> Iterable[str]:
        """League names that this source knows beyond the built-in ones."""
        return ()

    def possible_league(self, typed: str) -> str | None:
        """The name of a league that is not known, if this source may have come to offer it."""
        return None

    def options(self, named: Selection) -> Selection:
        """Check an import's league and season, and spell them as this source does."""
        return named

    def offers(self, intake: "Intake") -> Iterator["Offer"]:
        """Yield the copies of matches in `intake.files()`, and tell `intake` about any other file."""
        if intake.paths:
            raise UsageError(f"There is nothing to import for {self.name}.")
        return iter(())

    def describe(self, files: "Files") -> "Facts":
        """Say what a stored copy says of itself. Raises `XtError` if it cannot be read."""
        raise NotImplementedError

    def shelf(self, home: Home, raw: "Raw | None" = None) -> "Shelf":
        """Give the source's matches in `raw/`, or in another folder that is laid out like it."""
        from xt_resources.sources.importer.shelves import MatchFiles, Register

        register = Register(None if raw else home, self.name)
        return MatchFiles(raw or home.raw(self.name), self.describe, self.file_names, register)

    def is_same(self, offered: "Files", held: "Files") -> bool:
        """Tell whether the offered files say nothing that the held ones do not."""
        from xt_resources.sources.importer.copies import is_same_json

        return all(kind in held and is_same_json(content, held[kind]) for kind, content in offered.items())

    def cover(self, home: Home, partition: Partition, copy: "Copy") -> "Cover":
        """Measure how much of its match a copy records."""
        raise NotImplementedError

    def pieces(self, copy: "Copy") -> "list[Copy]":
        """Give the copies that this one was joined from, if it was."""
        return []

    def join(self, pieces: "Sequence[Copy]") -> "Copy | None":
        """Make one copy of several parts of a match, if this source's files come in parts."""
        return None

    def checksums(self, home: Home, partition: Partition) -> dict[str, str]:
        """By file. One changes whenever reading the league-season could give something else."""
        return home.raw(self.name).checksums(partition)

    def held(self, home: Home, partition: Partition) -> list["HeldMatch"]:
        """List the matches in `raw/`, whole or not."""
        return [facts.match for facts in self.shelf(home).held(partition)]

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

    def cover(self, home: Home, partition: Partition, copy: "Copy") -> "Cover":
        """The copy is read alone in an empty home, so that the build's own reader is the judge."""
        from xt_resources.sources.importer.cover import Cover, cover_of

        with scratch_folder() as folder:
            alone = Home(Path(folder), is_scratch=True)
            shelf = self.shelf(home, alone.raw(self.name))
            shelf.put(partition, copy)
            shelf.flush()
            try:
                return cover_of(self.read(alone, partition))
            except XtError as error:
                return Cover(fault=partial(str, error))


def get_source(typed: str) -> Source:
    name = slug(typed).replace("-", "")
    if name not in source_names():
        raise unknown("source", typed, source_names())
    source: Source = import_module(f"xt_resources.sources.{name}.source").SOURCE
    return source


def sources_in_use(home: Home) -> list[Source]:
    """Those that `raw/` holds, and those that `xt.toml` asks to fetch."""
    fetched = home.settings.fetched_sources()
    # On object storage each look at a folder is a request, so those that are not there are spared one.
    folders = {folder.name.lower() for folder in children(home.storage / "raw")}
    held = {name for name in source_names() if name in folders and not home.raw(name).is_empty()}
    return [get_source(name) for name in source_names() if name in fetched or name in held]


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


def select(home: Home, source: Source | None, leagues: Iterable[str], seasons: Iterable[str]) -> Selection:
    """From names as people type them."""
    also = known_leagues(home, source)

    def league(typed: str) -> str:
        possible = source and not find_league(typed, also) and source.possible_league(typed)
        return possible or parse_league(typed, also)

    return Selection(tuple(map(league, leagues)), tuple(map(parse_season, seasons)))
