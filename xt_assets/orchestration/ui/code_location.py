"""All of a home's Dagster definitions."""

import warnings

import dagster as dg

from xt_assets.orchestration.assets.database_asset import database_asset
from xt_assets.orchestration.assets.observed import observed_assets
from xt_assets.orchestration.assets.own_assets import LakeIOManager, load_own_assets
from xt_assets.orchestration.assets.report_asset import report
from xt_assets.orchestration.assets.resources import Building, Fetching
from xt_assets.orchestration.assets.step_assets import step_asset
from xt_assets.orchestration.publishing.dbt_project import manifest
from xt_assets.orchestration.state.freshness import Freshness
from xt_assets.orchestration.state.graph import all_steps
from xt_assets.orchestration.state.listener import Listener
from xt_assets.orchestration.ui import jobs
from xt_assets.orchestration.ui.automation import (
    build_after_fetch,
    build_for_database,
    watch_home,
    weekly_schedule,
)
from xt_resources.storage.home import Home

# Checks for each partition, and observed assets, are new in Dagster. The tests guard what is used of them.
for category in (dg.BetaWarning, dg.PreviewWarning):
    warnings.filterwarnings("ignore", category=category)


def _assets(home: Home) -> list[dg.AssetsDefinition]:
    lake, project, file = Freshness(home), manifest(), home.settings.assets.path(home.root)
    own = load_own_assets(file, {node["name"] for node in project["nodes"].values()}) if file else []
    return [
        *(step_asset(lake, step) for step in all_steps()),
        *own,
        database_asset(project, [spec for asset in own for spec in asset.specs]),
        report,
    ]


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


def job_definitions(home: Home, listener: Listener | None = None) -> dg.Definitions:
    """All that `xt build` needs, so a mistake in the schedule does not stop it."""
    graph = dg.Definitions(assets=[*observed_assets(home), *_assets(home)], jobs=[jobs.build])
    return dg.Definitions.merge(fetch_definitions(home, listener), graph)


def build_definitions(home: Home) -> dg.Definitions:
    schedule, definitions = weekly_schedule(home.settings.schedule), job_definitions(home)
    assets = [each for each in definitions.assets or () if isinstance(each, dg.AssetsDefinition)]
    sensors = [build_after_fetch(home), build_for_database(home), watch_home(home, assets)]
    return dg.Definitions.merge(definitions, dg.Definitions(schedules=[schedule], sensors=sensors))
