"""All of a home's Dagster definitions."""

import warnings
from collections.abc import Sequence

import dagster as dg

from xt_assets.orchestration.assets.database_asset import database_asset
from xt_assets.orchestration.assets.observed import observed_assets
from xt_assets.orchestration.assets.own_assets import LakeIOManager, failing_asset, load_own_assets
from xt_assets.orchestration.assets.report_asset import report
from xt_assets.orchestration.assets.resources import Building, Fetching
from xt_assets.orchestration.assets.step_assets import step_asset, unused_asset
from xt_assets.orchestration.publishing.dbt_project import manifest
from xt_assets.orchestration.state.freshness import Freshness
from xt_assets.orchestration.state.graph import all_steps
from xt_assets.orchestration.state.listener import Listener
from xt_assets.orchestration.ui import jobs
from xt_assets.orchestration.ui.automation import (
    build_after_fetch,
    build_for_database,
    last_good_schedule,
    report_mistakes,
    watch_home,
    weekly_schedule,
)
from xt_assets.stages.step import Step
from xt_resources.errors import XtError
from xt_resources.storage.home import Home

# Checks for each partition, and observed assets, are new in Dagster. The tests guard what is used of them.
for category in (dg.BetaWarning, dg.PreviewWarning):
    warnings.filterwarnings("ignore", category=category)


def _own_assets(home: Home) -> list[dg.AssetsDefinition]:
    file = home.settings.assets.path(home.root)
    return load_own_assets(file, {node["name"] for node in manifest()["nodes"].values()}) if file else []


def _resources(home: Home, listener: Listener | None) -> dict[str, object]:
    building = Building.configure_at_launch(home=str(home.root))
    return {
        "building": building,
        "fetching": Fetching.configure_at_launch(home=str(home.root)),
        "listener": listener or Listener(tell=dg.get_dagster_logger().info),
        "io_manager": LakeIOManager(building=building),
        # What one step of a fetch tells the next, kept so that the run can be re-executed from a failure.
        "run_files": dg.FilesystemIOManager(),
    }


def fetch_definitions(home: Home, listener: Listener | None = None) -> dg.Definitions:
    return dg.Definitions(jobs=[jobs.fetch], resources=_resources(home, listener), executor=jobs.EXECUTOR)


def _graph(
    lake: Freshness,
    steps: Sequence[Step],
    own: Sequence[dg.AssetsDefinition],
    listener: Listener | None = None,
) -> dg.Definitions:
    database = database_asset(lake, manifest(), [spec for asset in own for spec in asset.specs])
    unused = lake.unused_steps()
    tables = [unused_asset(lake, step) if step in unused else step_asset(lake, step) for step in steps]
    assets = [*observed_assets(lake.home), *tables, *own, database, report]
    graph = dg.Definitions(assets=assets, jobs=[jobs.build])  # type: ignore[arg-type]
    return dg.Definitions.merge(fetch_definitions(lake.home, listener), graph)


def job_definitions(lake: Freshness, listener: Listener) -> dg.Definitions:
    """Define what `xt build` needs. That leaves out the schedule, and any scores that nothing asks for."""
    own = _own_assets(lake.home)
    steps = [step for step in all_steps() if lake.evaluates or own or not step.evaluation]
    return _graph(lake, steps, own, listener)


def build_definitions(home: Home, *, keep_going: bool = False) -> dg.Definitions:
    """Define all that the UI shows. A mistake in the schedule or in the user's own assets raises XtError.

    With `keep_going` the mistake is shown in the UI instead, since definitions that fail to load have no schedule.
    """
    mistakes = []
    try:
        schedule = weekly_schedule(home.settings.schedule)
    except XtError as error:
        mistakes.append(error)
        schedule = weekly_schedule(last_good_schedule(home))
    try:
        own = _own_assets(home)
    except XtError as error:
        mistakes.append(error)
        own = [failing_asset(error)]
    if mistakes and not keep_going:
        raise mistakes[0]
    definitions = _graph(Freshness(home), all_steps(), own)
    assets = [each for each in definitions.assets or () if isinstance(each, dg.AssetsDefinition)]
    sensors = [build_after_fetch(home), build_for_database(home), watch_home(home, assets)]
    if mistakes:
        sensors.append(report_mistakes(" ".join(map(str, mistakes))))
    return dg.Definitions.merge(definitions, dg.Definitions(schedules=[schedule], sensors=sensors))
