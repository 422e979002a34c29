"""The two jobs that the command line, the UI and the schedule share."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import dagster as dg

from xt_assets.orchestration.assets.resources import Fetching, explained
from xt_assets.orchestration.assets.step_assets import record_checks
from xt_assets.orchestration.history.partitions import update_partitions
from xt_assets.orchestration.history.record import DEFER_EVENTS, Record
from xt_assets.orchestration.history.runs import ORIGIN, SCHEDULE, tag_leagues
from xt_assets.orchestration.state.freshness import WHOLE, Freshness
from xt_assets.orchestration.state.graph import all_steps
from xt_assets.orchestration.state.listener import Listener
from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.sources.contract import get_source

# One process, since another for each step would spend longer starting than working. A step's partitions run on threads.
# A step starts once it has its inputs, even if the step that gave them then failed for some league-season.
EXECUTOR = dg.in_process_executor.configured(
    {"step_dependency_config": {"require_upstream_step_success": False}}
)

# The UI's Materialize buttons launch the first job, by name, that has the assets. A capital comes before Dagster's own.
build = dg.define_asset_job(
    "Build",
    dg.AssetSelection.all(),
    description="Recompute what is stale, publish `xt.duckdb` and write the site.",
    tags=DEFER_EVENTS,  # A backfill would leave out `run_tags`.
)


NO_SOURCE = (
    "There is nothing to fetch, as no source is switched on. In the launchpad, set source: wyscout, for one."
)


class ToFetch(NamedTuple):
    source: str
    season: Partition | None  # None if the source could not say what it offers.


@dg.op(out=dg.DynamicOut(ToFetch, io_manager_key="run_files"))
def plan(context: dg.OpExecutionContext, fetching: Fetching) -> Iterator[dg.DynamicOutput[ToFetch]]:
    """Find the league-seasons to which a fetch could add something."""
    fetch, found = fetching.fetch, []
    # The schedule also serves a home of imported matches, which has only the build that follows.
    if not (sources := fetch.sources()) and context.run.tags.get(ORIGIN) != SCHEDULE:
        raise dg.Failure(NO_SOURCE, allow_retries=False)
    for source in sources:
        with suppress(XtError):
            found += [ToFetch(source.name, each) for each in fetch.pending(source)]
        if source.name in fetch.stopped:
            found.append(ToFetch(source.name, None))
    update_partitions(context.instance, fetch.home)
    tag_leagues(context.instance, context.run, (each.season for each in found if each.season))
    for each in found:
        yield dg.DynamicOutput(each, "_".join([each.source, *(each.season or ())]).replace("-", "_"))


@dg.op(out=dg.Out(dg.Nothing, io_manager_key="run_files"))
def fetch_season(
    context: dg.OpExecutionContext, fetching: Fetching, listener: dg.ResourceParam[Listener], wanted: ToFetch
) -> None:
    """Add what is missing of one league-season to `raw/`."""
    fetch, source, tried = fetching.fetch, get_source(wanted.source), []
    try:
        with explained():
            if source.name in fetch.stopped:
                raise fetch.stopped[source.name]
            for season in [wanted.season] if wanted.season else fetch.pending(source):
                tried.append(season)
                with listener.progress(f"Fetching {season}") as progress:
                    fetch.season(source, season, progress)
    finally:
        record, lake = Record(context.instance, context.log_event), Freshness(fetch.home)
        for step in all_steps():
            if step.lists and step.lists(fetch.home) == source.name:
                record_checks(record, lake, step, tried or [WHOLE])


@dg.job(
    name="Fetch",
    description="Fetch what is missing, and then build. To start a home, give a source in the launchpad.",
    config={"resources": {"fetching": {"config": {"source": "", "leagues": [], "seasons": []}}}},
)
def fetch() -> None:
    plan().map(fetch_season)
