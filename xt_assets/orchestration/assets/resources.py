"""What a run is given. Their fields are what the launchpad offers."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, cast

import dagster as dg
from pydantic import Field, PrivateAttr

from xt_assets.orchestration.assets.marts import DATABASE
from xt_assets.orchestration.history.partitions import every_partition, seasons_of, update_partitions
from xt_assets.orchestration.history.record import DEFER_EVENTS, Record
from xt_assets.orchestration.history.runs import claim_run, tag_leagues
from xt_assets.orchestration.publishing.drafting import Draft, start_draft
from xt_assets.orchestration.state.fetching import Fetch, switched_on
from xt_assets.orchestration.state.freshness import Freshness
from xt_assets.orchestration.state.graph import all_steps
from xt_assets.orchestration.state.turns import turn
from xt_assets.stages.step import Step
from xt_resources.competitions import Partition
from xt_resources.errors import NO_MATCHES, XtError, explain
from xt_resources.sources.contract import event_source, get_source, select
from xt_resources.storage.home import Home
from xt_resources.tables.schema import Scope


@contextmanager
def interruptible() -> Iterator[None]:
    """Pass on Ctrl-C as an interruption. DuckDB turns it into an error, which would count as a failure."""
    try:
        yield
    except RuntimeError as error:
        if str(error) == "Query interrupted":
            raise dg.DagsterExecutionInterruptedError from error
        raise


@contextmanager
def explained() -> Iterator[None]:
    """Turn any error into a failure with one line, which the UI and the command line both show."""
    try:
        with interruptible():
            yield
    except Exception as error:
        raise dg.Failure(explain(error), allow_retries=False) from error


def _asks_for_scores(run: dg.DagsterRun) -> bool:
    """Tell whether the run chose score assets and no others, which does what `xt evaluate` does."""
    scores = {table.name for step in all_steps() if step.evaluation for table in step.writes}
    chosen = {key.path[0] for key in run.asset_selection or ()}
    return bool(chosen) and chosen <= scores


def _cover_every_partition(instance: dg.DagsterInstance, run: dg.DagsterRun, home: Home) -> None:
    """Give every partition to a run that needs some and names none, such as one from the launchpad."""
    by_season = {table.name for step in all_steps() if step.scope is Scope.SEASON for table in step.writes}
    if run.asset_selection is None or any(key.path[0] in by_season for key in run.asset_selection):
        update_partitions(instance, home)
        if not (tags := every_partition(instance)):
            raise XtError(NO_MATCHES)
        instance.add_run_tags(run.run_id, tags)
        cast(dict[str, Any], run.tags).update(tags)


class Building(dg.ConfigurableResource):
    """The home, held against other builds for the length of a run."""

    home: str = Field(description="The folder that holds all state.")
    force: bool = Field(False, description="Recompute what is up to date, too.")
    evaluate: bool = Field(False, description="Score the models, now and in later builds.")
    _lake: Freshness = PrivateAttr()
    _drafting: ExitStack = PrivateAttr()
    _draft: Draft | None = PrivateAttr()
    _newest_events: dict[dg.AssetKey, dg.EventLogRecord | None] = PrivateAttr()
    _publishes: bool = PrivateAttr()
    _recomputes: bool = PrivateAttr()
    _seasons: list[Partition] = PrivateAttr()

    @property
    def lake(self) -> Freshness:
        return self._lake

    @property
    def recomputes(self) -> bool:
        """Tell whether this run also computes the files that are up to date."""
        return self._recomputes

    def record(self, context: dg.AssetExecutionContext) -> Record:
        """Return the record for one step. The run's steps share what they know of the newest events."""
        return Record(context.instance, context.log_event, self._newest_events)

    def _start_draft(self) -> Draft:
        if not self._draft:
            self._draft = self._drafting.enter_context(start_draft(self._lake))
        return self._draft

    def expect_changes(self) -> None:
        """Start the next database if this run will publish, so that it gets ready while the steps compute."""
        if self._publishes:
            self._start_draft()

    @contextmanager
    def draft(self) -> Iterator[Draft]:
        """Give the next database. Whatever is not published is then removed."""
        with self._drafting:
            yield self._start_draft()

    def partitions(self, step: Step) -> list[Partition]:
        """Return those of the step's partitions that this run covers."""
        return [each for each in self._lake.due(step) if not each.season or each in self._seasons]

    def todo(self, step: Step) -> list[Partition]:
        return [
            each for each in self.partitions(step) if self._recomputes or not self._lake.is_fresh(step, each)
        ]

    @contextmanager
    def yield_for_execution(self, context: dg.InitResourceContext) -> Iterator["Building"]:
        instance, run = cast(dg.DagsterInstance, context.instance), cast(dg.DagsterRun, context.run)
        claim_run(instance, run)
        # A run that is not of our job, such as an asset backfill's, has promised every partition in its range.
        self._recomputes = self.force or not DEFER_EVENTS.items() <= run.tags.items()
        cast(dict[str, Any], run.tags).update(DEFER_EVENTS)
        with turn(Home.locate(self.home).create(), dg.get_dagster_logger().info) as home:
            self._lake = Freshness(home, evaluate=self.evaluate or _asks_for_scores(run))
            if not seasons_of(instance, run):
                _cover_every_partition(instance, run, home)
            self._seasons = seasons_of(instance, run) or self._lake.seasons
            tag_leagues(instance, run, self._seasons)
            self._publishes = run.asset_selection is None or DATABASE in run.asset_selection
            self._draft, self._newest_events = None, {}
            with ExitStack() as self._drafting:
                yield self


class Fetching(dg.ConfigurableResource):
    """What to fetch. With no source, all that `xt.toml` asks for."""

    home: str = Field(description="The folder that holds all state.")
    source: str = Field(
        "", description="wyscout, statsbomb, whoscored or understat. Later fetches keep to it."
    )
    leagues: list[str] = Field([], description="Such as premier-league. With none, the source's usual ones.")
    seasons: list[str] = Field([], description="Such as 2022-23.")
    _fetch: Fetch = PrivateAttr()

    @property
    def fetch(self) -> Fetch:
        return self._fetch

    @contextmanager
    def yield_for_execution(self, context: dg.InitResourceContext) -> Iterator["Fetching"]:
        home, source = Home.locate(self.home).create(), get_source(self.source) if self.source else None
        claim_run(cast(dg.DagsterInstance, context.instance), cast(dg.DagsterRun, context.run))
        event_source(home, adding=source)
        named = select(home, source, self.leagues, self.seasons)
        with ExitStack() as stack:
            if source and not hasattr(home.settings, source.name):
                raise XtError(f"There is nothing to fetch for {source.name}.")
            if source:
                home = stack.enter_context(switched_on(home, source, named, dg.get_dagster_logger().info))
            self._fetch = Fetch(home, source.name if source else None, named)
            yield self
