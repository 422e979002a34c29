"""The HTML report."""

import dagster as dg

from xt_assets.orchestration.assets.database_asset import published_version
from xt_assets.orchestration.assets.marts import DATABASE
from xt_assets.orchestration.assets.resources import Building, explained
from xt_assets.orchestration.history.record import Record
from xt_assets.orchestration.history.runs import COMMAND_LINE, ORIGIN
from xt_assets.orchestration.state.freshness import WHOLE
from xt_assets.orchestration.state.listener import Listener
from xt_assets.questions.recruitment.kept_shortlists import shortlist_news
from xt_assets.report.site import is_current, report_folder, report_version, write_report
from xt_resources.code_version import digest
from xt_resources.storage.home import Home


def report_fingerprint(home: Home) -> str:
    return digest(published_version(home), report_version())


def record_report(record: Record, home: Home, said: dict[str, str]) -> None:
    version, index = report_fingerprint(home), dg.MetadataValue.path(report_folder(home) / "index.html")
    record.materialized(report.get_asset_spec(), WHOLE, version, version, {**said, "path": index})


@dg.asset(group_name="report", deps=[DATABASE], code_version=report_version(), op_tags={"stage": "report"})
def report(
    context: dg.AssetExecutionContext, building: Building, listener: dg.ResourceParam[Listener]
) -> None:
    """A static site that shows the published database."""
    home = building.lake.home
    with explained(), listener.progress("report"):
        if building.recomputes or not is_current(home):
            write_report(home, anew=building.recomputes)
            record_report(building.record(context), home, {})
        else:
            context.log.info("Up to date.")
    if context.run.tags.get(ORIGIN) != COMMAND_LINE:  # `xt build` says this itself, even with nothing to run.
        for line in shortlist_news(home):
            context.log.info(line)
