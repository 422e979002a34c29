"""The Dagster code location, for the home in XT_HOME, or else ./xt-home."""

from datetime import date

import dagster as dg

from xt_assets.orchestration.graph import all_steps
from xt_assets.orchestration.instance import own_tags
from xt_assets.orchestration.publishing import marts_asset
from xt_assets.orchestration.reporting import report_asset
from xt_assets.orchestration.session import Listener, Session
from xt_assets.orchestration.weekly import rebuild, weekly_schedule
from xt_assets.orchestration.wiring import partitioning, step_asset
from xt_resources.competitions import TOP_FIVE, Partition, running_season
from xt_resources.storage.home import Home


def build_definitions(home: Home) -> dg.Definitions:
    # Dagster needs some partition to draw the graph of a home that is still empty.
    seasons = Session(home).seasons() or [
        Partition(league, running_season(date.today())) for league in TOP_FIVE
    ]
    partitions_of = partitioning(seasons)

    @dg.resource
    def session(context: dg.InitResourceContext) -> Session:
        if context.instance and context.run:
            context.instance.add_run_tags(context.run.run_id, own_tags())
        return Session(Home(home.root).create(), Listener(tell=dg.get_dagster_logger().info))

    return dg.Definitions(
        assets=[*(step_asset(step, partitions_of) for step in all_steps()), marts_asset(), report_asset],
        jobs=[rebuild],
        schedules=[weekly_schedule(home.settings.schedule)],
        resources={"session": session},
        # A process for each step would spend longer starting than working. Partitions run on threads.
        executor=dg.in_process_executor,
    )


defs = build_definitions(Home.locate())
