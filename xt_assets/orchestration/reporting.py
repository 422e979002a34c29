import time

import dagster as dg

from xt_assets.orchestration.session import Session
from xt_assets.report.site import write_report


@dg.asset(name="report", group_name="report", deps=["coverage", "leaderboards"])
def report_asset(session: dg.ResourceParam[Session]) -> dg.MaterializeResult:
    """A static site that shows the published database."""
    with session.turn() as build, session.listener.progress("report"):
        began = time.perf_counter()
        index = write_report(build.home)
        session.seconds["report"] += time.perf_counter() - began
    return dg.MaterializeResult(metadata={"path": dg.MetadataValue.path(index)})
