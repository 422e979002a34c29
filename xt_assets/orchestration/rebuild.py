"""The whole job, for `xt build` and the weekly schedule alike: fetch, recompute, publish."""

import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import cached_property
from typing import TYPE_CHECKING

from xt_assets.orchestration.build import Build
from xt_assets.orchestration.failures import Failures
from xt_assets.orchestration.graph import all_steps, upstream
from xt_assets.orchestration.loading import is_published
from xt_assets.orchestration.session import Session
from xt_assets.report.site import is_current
from xt_assets.stages.step import Step
from xt_resources.competitions import Partition
from xt_resources.errors import Refused, XtError, explain
from xt_resources.sources.contract import Selection, Source, sources_in_use
from xt_resources.storage.versions import Versions
from xt_resources.tables.matches import MATCHES, REJECTED_MATCHES
from xt_resources.tables.schema import Scope

# Dagster and dbt take seconds to import, so a build with nothing to do leaves them alone.
if TYPE_CHECKING:
    import dagster as dg

# A long fetch stops to publish what it has this often.
PUBLISH_EVERY_SECONDS = 600


def next_run(stale: dict[Step, list[Partition]]) -> list[Step]:
    """The stale steps that can share one Dagster run, which has one kind of partition.

    What follows a volatile step waits for the next run, as it often turns out to be up to date.
    """
    run: list[Step] = []
    for step in stale:
        before = [other for other in upstream(step) if other in stale]
        scopes = {other.scope for other in (*run, step)} - {Scope.HOME}
        if len(scopes) <= 1 and all(other in run and (other.lists or not other.volatile) for other in before):
            run.append(step)
    return run


def for_workers(run: list[Step], stale: dict[Step, list[Partition]], sent: set[Step]) -> list[Step]:
    """The run's steps by season that wait for nothing but each other."""
    steps: list[Step] = []
    for step in run:
        is_free = all(other in steps for other in upstream(step) if other in stale)
        if step.scope is Scope.SEASON and step not in sent and is_free:
            steps.append(step)
    return steps


class Rebuild:
    def __init__(self, session: Session, *, evaluate: bool = False) -> None:
        self.session, self.evaluate = session, evaluate
        self.home, self.tell = session.home, session.listener.tell
        self.problems: list[str] = []
        self._resources = ExitStack()

    @cached_property
    def _instance(self) -> "dg.DagsterInstance":
        from xt_assets.orchestration.instance import open_instance

        return self._resources.enter_context(open_instance(self.home))

    def _run_steps(self, session: Session, steps: Sequence[Step], partitions: Sequence[Partition]) -> None:
        from xt_assets.orchestration.instance import materialize
        from xt_assets.orchestration.wiring import partitioning, step_asset

        partitions_of = partitioning(
            sorted({*session.seasons(), *(each for each in partitions if each.season)})
        )
        materialize(self._instance, session, [step_asset(step, partitions_of) for step in steps], partitions)

    def _spread(self, stale: dict[Step, list[Partition]]) -> None:
        from xt_assets.orchestration.cluster import spread

        began = time.perf_counter()
        _ = self._instance  # Makes Dagster's tables once, before the runs race to.
        for season in spread(self.home, stale):
            self.tell(f"{season} failed on a worker, and is tried again here. xt ui shows why.")
        self.session.seconds["workers"] += time.perf_counter() - began

    def _fetch(self, source: Source) -> None:
        # A failure stands only until the source is next asked, or no longer wanted.
        is_usual = self.session.fetching == Selection() and not self.session.only_source
        if is_usual:
            Failures(self.home).forget(f"fetch-{source.name}")
        if is_usual and source.name in self.home.settings.fetched_sources():
            try:
                source.prepare(self.home, Selection())
            except XtError as error:
                self.problems.append(str(error))
                return
        if not (partitions := self.session.to_fetch(source)):
            return
        if estimate := source.estimate(self.home, partitions):
            self.tell(estimate)
        listing = [step for step in all_steps() if step.lists and step.lists(self.home) == source.name]
        published = time.monotonic()
        for partition in partitions:
            if time.monotonic() - published > PUBLISH_EVERY_SECONDS:
                self._publish()
                published = time.monotonic()
            try:
                self._run_steps(self.session, listing, [partition])
            except XtError as error:
                self.problems.append(str(error) if str(partition) in str(error) else f"{partition}: {error}")
                if isinstance(error, Refused):
                    return

    def _recompute(self, session: Session, build: Build) -> None:
        sent: set[Step] = set()
        while stale := build.stale():
            from xt_assets.orchestration.wiring import SeasonsFailed

            steps = next_run(stale)
            # A step is sent once. Whatever the workers leave undone is done here, where its error is seen.
            if self.home.settings.cluster.scheduler and (unsent := for_workers(steps, stale, sent)):
                self._spread({step: stale[step] for step in unsent})
                sent.update(unsent)
                continue
            if self.home.settings.cluster.scheduler:
                steps = [step for step in steps if not any(other in stale for other in upstream(step))]
            with suppress(SeasonsFailed):  # The next run takes up the league-seasons that did not fail.
                self._run_steps(
                    session, steps, [each for step in steps for each in stale[step] if each.league]
                )
        build.tidy()

    def _run_with_report(self, session: Session, *before: "dg.AssetsDefinition") -> None:
        from xt_assets.orchestration.instance import materialize
        from xt_assets.orchestration.reporting import report_asset

        materialize(self._instance, session, [*before, report_asset])

    def _publish(self) -> Build:
        session = Session(self.home, self.session.listener, fetching=None, seconds=self.session.seconds)
        with session.turn(evaluate=self.evaluate) as build:
            if not build.seasons and not self.home.database.exists():
                return build
            self._recompute(session, build)
            if not is_published(build):
                from xt_assets.orchestration.publishing import marts_asset

                self._run_with_report(session, marts_asset())
            else:
                for message in Versions(self.home).retire_old():
                    self.tell(message)
                if not is_current(self.home):
                    self._run_with_report(session)
        return build

    def _summarise(self, build: Build) -> None:
        for note in build.notes():
            self.tell(note)
        seconds = self.session.seconds
        if seconds:
            self.tell("Took " + ", ".join(f"{stage} {taken:.1f} s" for stage, taken in seconds.items()) + ".")
        held, rejected = (
            sum(each.rows for each in build.files[t.name].values()) for t in (MATCHES, REJECTED_MATCHES)
        )
        what = f" ({held} matches with events)" if held else ""
        state = "Published" if "publish" in seconds else "Up to date:"
        self.tell(f"{state} {len(build.seasons)} league-seasons{what}, as {self.home.database}")
        if rejected:
            self.tell(
                f"{rejected} rejected {'match is' if rejected == 1 else 'matches are'} left out: see xt status."
            )

    def run(self) -> None:
        """Raises XtError if anything failed, after publishing all that did not."""
        failures = Failures(self.home)
        try:
            with self._resources:
                for source in sources_in_use(self.home):
                    self._fetch(source)
                build = self._publish()
        except Exception as error:
            with suppress(OSError):
                failures.record(Partition(), "build", explain(error))
            raise
        failures.clear(Partition(), "build")
        if build.seasons:
            self._summarise(build)
        self.problems += [why for failed in build.failed.values() for why in failed.values()]
        if not self.problems and not build.seasons:
            self.problems.append(
                "There are no matches here yet. Run xt build --source wyscout for open data, or xt import."
            )
        if self.problems:
            for problem in self.problems[:-1]:
                self.tell(problem)
            raise XtError(self.problems[-1])
