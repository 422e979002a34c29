"""What every asset is given: the home, its turn at the lake, and someone to tell."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field

from filelock import FileLock, Timeout

from xt_assets.orchestration.build import Build
from xt_assets.orchestration.failures import Failures
from xt_resources.competitions import Partition
from xt_resources.errors import XtError, explain
from xt_resources.sources.contract import Progress, Selection, Source, sources_in_use
from xt_resources.storage.home import Home


@dataclass(frozen=True)
class Listener:
    tell: Callable[[str], None] = lambda message: None
    progress: Callable[[str], AbstractContextManager[Progress]] = lambda label: nullcontext(
        lambda done, total: None
    )


@dataclass
class Session:
    home: Home
    listener: Listener = field(default_factory=Listener)
    # What the assets that list `raw/` may fetch first. None is offline.
    fetching: Selection | None = field(default_factory=Selection)
    only_source: str | None = None
    # Set for the length of a turn, so that the assets run within it share what is settled.
    build: Build | None = None
    # Time spent in each stage.
    seconds: dict[str, float] = field(default_factory=lambda: defaultdict(float))

    @contextmanager
    def turn(self, *, evaluate: bool = False) -> Iterator[Build]:
        """Builds take turns. The lock dies with its process, so a killed build holds up no other."""
        if self.build:
            yield self.build
            return
        lock = FileLock(self.home.root / ".build.lock")
        try:
            held = lock.acquire(blocking=False)
        except Timeout:
            self.listener.tell("Waiting for another build of this home to finish.")
            held = lock.acquire(poll_interval=0.2)
        with held:
            try:
                # Settings may have changed during the wait.
                self.build = Build(Home(self.home.root), evaluate=evaluate)
                yield self.build
            finally:
                self.build = None

    def _wanted(self, source: Source) -> list[Partition]:
        if source.name not in self.home.settings.fetched_sources() or self.only_source not in (
            None,
            source.name,
        ):
            return []
        return source.wanted(self.home, self.fetching or Selection())

    def seasons(self) -> list[Partition]:
        """The league-seasons that `raw/` holds, and those that are to be fetched."""
        sources = sources_in_use(self.home)
        return sorted(
            {each for s in sources for each in (*self.home.raw(s.name).partitions(), *self._wanted(s))}
        )

    def to_fetch(self, source: Source) -> list[Partition]:
        if self.fetching is None:
            return []
        return [each for each in self._wanted(source) if source.is_pending(self.home, each)]

    def fetch(self, source: Source, partition: Partition) -> None:
        """Takes no turn: a long fetch must not lock other builds out."""
        failures, task = Failures(self.home), f"fetch-{source.name}"
        try:
            with self.listener.progress(f"Fetching {partition}") as progress:
                source.fetch(self.home, partition, progress)
        except XtError as error:
            failures.record(partition, task, explain(error))
            raise
        failures.clear(partition, task)
