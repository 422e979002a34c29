"""`xt build`: the jobs `Fetch` and `Build`, run in this process.

Dagster and dbt take seconds to import, so a build with nothing to do leaves them alone.
"""

import time
from collections.abc import Callable, Iterable
from contextlib import ExitStack, nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from xt_assets.orchestration.publishing.clearing import clear_emptied_home
from xt_assets.orchestration.publishing.contents import is_published
from xt_assets.orchestration.state.failures import Failures
from xt_assets.orchestration.state.fetching import PUBLISH_EVERY_SECONDS, Fetch, switched_on
from xt_assets.orchestration.state.freshness import WHOLE, Freshness
from xt_assets.orchestration.state.listener import Listener
from xt_assets.orchestration.state.turns import turn
from xt_assets.questions.recruitment.kept_shortlists import shortlist_news
from xt_assets.questions.words import counted
from xt_assets.report.site import is_current
from xt_resources.competitions import Partition
from xt_resources.errors import DISK_FULL, NO_MATCHES, XtError, nearest
from xt_resources.sources.contract import Selection, Source, event_source, get_source, select
from xt_resources.sources.removing import finish_removals
from xt_resources.storage.home import Home
from xt_resources.storage.versions import Versions
from xt_resources.tables.matches import MATCHES, REJECTED_MATCHES

if TYPE_CHECKING:
    import dagster as dg


@dataclass
class _Launcher:
    home: Home
    listener: Listener
    options: dict[str, bool]  # Of the resource `building`.
    stack: ExitStack
    problems: list[str] = field(default_factory=list)
    seconds: dict[str, float] = field(default_factory=dict)
    has_published: bool = False

    @cached_property
    def instance(self) -> "dg.DagsterInstance":
        from xt_assets.orchestration.history.instance import open_instance

        return self.stack.enter_context(open_instance(self.home))

    def _fetch_season(self, source: Source, season: Partition) -> bool:
        """Fetch one league-season, and return whether more may be asked of its source."""
        from xt_assets.orchestration.in_process import run_here
        from xt_assets.orchestration.ui.code_location import fetch_definitions

        job = fetch_definitions(self.home, self.listener).resolve_job_def("Fetch")
        named = {"source": source.name, "leagues": [season.league], "seasons": [season.season]}
        result = run_here(self.instance, job, {"fetching": named}, {})
        self.problems += [why if str(season) in why else f"{season}: {why}" for why in result.failures]
        return not result.is_refused

    def fetch(self, fetch: Fetch) -> None:
        """Fetch each league-season in a run of its own, so that a long fetch can publish between them."""
        published = time.monotonic()
        for source in fetch.sources():
            try:
                pending = fetch.pending(source)
            except XtError as error:
                self.problems.append(str(error))
                continue
            if estimate := pending and source.estimate(fetch.home, pending):
                self.listener.tell(estimate)
            for season in pending:
                if time.monotonic() - published > PUBLISH_EVERY_SECONDS:
                    self.build(force=False)
                    published = time.monotonic()
                if not self._fetch_season(source, season):
                    break

    def _run_build(self, lake: Freshness, options: dict[str, bool]) -> list[str]:
        from xt_assets.orchestration.history.partitions import every_partition, update_partitions
        from xt_assets.orchestration.in_process import run_here
        from xt_assets.orchestration.ui.code_location import job_definitions

        job = job_definitions(lake, self.listener).resolve_job_def("Build")
        update_partitions(self.instance, lake.home)
        result = run_here(self.instance, job, {"building": options}, every_partition(self.instance))
        for stage, taken in result.seconds.items():
            self.seconds[stage] = self.seconds.get(stage, 0) + taken
        return result.failures

    def build(self, **changes: bool) -> tuple[Freshness, list[str]]:
        """Build whatever is stale. Return the lake as it was left, and a line for each failure."""
        options = self.options | changes
        with turn(self.home, self.listener.tell) as home:
            Versions(home).remove_drafts()
            lake = Freshness(home, evaluate=options["evaluate"])
            if not lake.seasons and not home.database.exists():
                clear_emptied_home(lake, self.listener.tell)
                return lake, []
            if options["force"] or not (lake.is_all_fresh() and is_published(lake) and is_current(home)):
                before, failed = Versions(home).current(), self._run_build(lake, options)
                self.has_published |= Versions(home).current() != before
                return Freshness(home), failed
            lake.failures.clear(WHOLE, "publish")
            for message in Versions(home).retire_old():
                self.listener.tell(message)
            return lake, []

    def summarise(self, lake: Freshness) -> None:
        tell = self.listener.tell
        for note in lake.notes():
            tell(note)
        if self.seconds:
            tell("Took " + ", ".join(f"{stage} {taken:.1f} s" for stage, taken in self.seconds.items()) + ".")
        held, rejected = (
            sum(each.rows for each in lake.files(t).values()) for t in (MATCHES, REJECTED_MATCHES)
        )
        what = f" ({counted(held, 'match', 'matches')} with events)" if held else ""
        state = "Published" if self.has_published else "Up to date:"
        tell(f"{state} {counted(len(lake.seasons), 'league-season')}{what}, as {self.home.database}")
        if rejected:
            tell(
                f"{rejected} rejected {'match is' if rejected == 1 else 'matches are'} left out: see xt status."
            )
        for line in shortlist_news(self.home):
            tell(line)


def _say_what_is_not_held(home: Home, named: Selection, tell: Callable[[str], None]) -> None:
    held = Freshness(home).seasons
    for kind, typed in (("league", named.leagues), ("season", named.seasons)):
        names = {getattr(each, kind) for each in held}
        if held and (missing := [name for name in typed if name not in names]):
            tell(f"Nothing is held or fetched for the {kind} {missing[0]}. {nearest(missing[0], names)}")


def build_home(
    home: Home,
    listener: Listener,
    *,
    source: str | None = None,
    leagues: Iterable[str] = (),
    seasons: Iterable[str] = (),
    offline: bool = False,
    evaluate: bool = False,
    force: bool = False,
) -> None:
    """Fetch, recompute and publish. Raises XtError if anything failed, after publishing all that did not."""
    provider = get_source(source) if source else None
    finish_removals(home.create())
    event_source(home, adding=provider)
    named = select(home, provider, leagues, seasons)
    provider = provider if provider and hasattr(home.settings, provider.name) else None
    if offline or not (provider or home.settings.fetched_sources()):
        _say_what_is_not_held(home, named, listener.tell)
    with ExitStack() as stack:
        launcher = _Launcher(home, listener, {"evaluate": evaluate, "force": force}, stack)
        if not offline:
            with (
                switched_on(home, provider, named, listener.tell) if provider else nullcontext(home) as ready
            ):
                launcher.fetch(Fetch(ready, provider.name if provider else None, named))
        with Failures(home).of(WHOLE, "build"):
            lake, failed = launcher.build()
    is_new = launcher.has_published
    if DISK_FULL not in failed and (is_new or (lake.seasons and not failed)):
        launcher.summarise(lake)
    problems = launcher.problems + failed or ([] if lake.seasons or is_new else [NO_MATCHES])
    for problem in problems[:-1]:
        listener.tell(problem)
    if problems:
        raise XtError(problems[-1])
