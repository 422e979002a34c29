"""What there is to fetch, and fetching one league-season of it. Takes no turn, so a long fetch locks no build out."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from xt_assets.orchestration.state.failures import Failures
from xt_assets.orchestration.state.freshness import held_seasons
from xt_resources.competitions import Partition
from xt_resources.errors import Refused, XtError, explain
from xt_resources.files import replace_file
from xt_resources.progress import Progress
from xt_resources.settings import record_fetching
from xt_resources.sources.contract import Selection, Source, get_source
from xt_resources.sources.removing import want_again
from xt_resources.storage.home import Home

# A long fetch publishes what it has this often.
PUBLISH_EVERY_SECONDS = 600


def fetch_task(source: str) -> str:
    return f"fetch-{source}"


def league_seasons(home: Home) -> list[Partition]:
    """List the league-seasons that `raw/` holds or has a list for, and those that `xt.toml` asks to fetch."""
    held = (each for seasons in held_seasons(home).values() for each in seasons)
    fetched = map(get_source, home.settings.fetched_sources())
    return sorted({*held, *(each for source in fetched for each in source.wanted(home, Selection()))})


@dataclass
class Fetch:
    """Of every source that `xt.toml` switches on, or of the one named."""

    home: Home
    source: str | None = None
    named: Selection = field(default_factory=Selection)
    # Sources that refused us, or could not say what they offer. Nothing more is asked of them.
    stopped: dict[str, XtError] = field(default_factory=dict)

    def sources(self) -> list[Source]:
        """List the sources to fetch from, and forget the failures of those that have been switched off."""
        fetched, failures = self.home.settings.fetched_sources(), Failures(self.home)
        for task in {task for tasks in failures.all().values() for task in tasks}:
            if task.startswith(fetch_task("")) and task not in map(fetch_task, fetched):
                failures.forget(task)
        return [get_source(name) for name in fetched if self.source in (None, name)]

    def pending(self, source: Source) -> list[Partition]:
        """List the league-seasons to which a fetch could add something. This may use the network."""
        failures, task = Failures(self.home), fetch_task(source.name)
        try:
            source.prepare(self.home, self.named)
        except XtError as error:
            self.stopped[source.name] = error
            if self.named == Selection():  # Or else it is about what was typed, and not about the home.
                failures.record(Partition(), task, explain(error))
            raise
        pending = [
            each for each in source.wanted(self.home, self.named) if source.is_pending(self.home, each)
        ]
        if self.named == Selection():  # A failure stands until its season is fetched, or no longer wanted.
            failures.forget(task, but_for=pending)
        return pending

    def season(self, source: Source, partition: Partition, progress: Progress) -> None:
        try:
            with Failures(self.home).of(partition, fetch_task(source.name)):
                source.fetch(self.home, partition, progress)
        except Refused as error:
            self.stopped[source.name] = error
            raise


@contextmanager
def switched_on(home: Home, source: Source, named: Selection, tell: Callable[[str], None]) -> Iterator[Home]:
    """Switch a source on in `xt.toml`, and switch it off again if its first fetch fails and brings nothing."""
    want_again(home, source, named)
    source.prepare(home, named)
    if source.name in home.settings.fetched_sources():
        if not set(source.wanted(home, named)) <= set(source.wanted(home, Selection())):
            tell(f"This is fetched once. To keep it up to date, add it under [{source.name}] in xt.toml.")
        yield home
        return
    file, held = home.settings_file, home.raw(source.name).partitions()
    before = file.read_bytes()
    # Recorded first, so that a plain build carries on with a fetch that was killed.
    record_fetching(file, source.name, named.leagues, named.seasons)
    recorded = file.read_bytes()
    try:
        yield Home(home.root)
    finally:
        failures, task = Failures(home), fetch_task(source.name)
        has_failed = any(task in tasks for tasks in failures.all().values())
        if has_failed and home.raw(source.name).partitions() == held and file.read_bytes() == recorded:
            replace_file(file, before)
            failures.forget(task)
