"""The weekly rebuild: a schedule for the same job that `xt build` does."""

from zoneinfo import available_timezones

import dagster as dg

from xt_assets.orchestration.instance import end_abandoned_runs
from xt_assets.orchestration.rebuild import Rebuild
from xt_assets.orchestration.session import Session
from xt_resources.errors import XtError
from xt_resources.settings.running import Schedule


@dg.op
def fetch_recompute_publish(session: dg.ResourceParam[Session]) -> None:
    """Starts a run for each phase, in order. Each sees the home afresh, so a new season needs no restart."""
    try:
        Rebuild(session).run()
    except XtError as error:
        raise dg.Failure(str(error), allow_retries=False) from None


@dg.job(description="Fetch what is missing, recompute what it touches, and publish.")
def rebuild() -> None:
    fetch_recompute_publish()


def weekly_schedule(settings: Schedule) -> dg.ScheduleDefinition:
    if settings.timezone not in available_timezones():
        raise XtError(
            f"In xt.toml, schedule.timezone: {settings.timezone!r} is not a name like Europe/London."
        )

    def is_due(context: dg.ScheduleEvaluationContext) -> bool:
        """Not while the last one is still going."""
        waiting = [dg.DagsterRunStatus.STARTED]
        end_abandoned_runs(context.instance)
        return not context.instance.get_runs(dg.RunsFilter(job_name=rebuild.name, statuses=waiting), limit=1)

    try:
        return dg.ScheduleDefinition(
            name="weekly_rebuild",
            job=rebuild,
            cron_schedule=settings.cron,
            execution_timezone=settings.timezone,
            should_execute=is_due,
            default_status=dg.DefaultScheduleStatus.RUNNING
            if settings.enabled
            else dg.DefaultScheduleStatus.STOPPED,
        )
    except dg.DagsterInvalidDefinitionError as error:
        raise XtError(
            f'In xt.toml, schedule.cron: {settings.cron!r} is not a cron time such as "0 6 * * 2".'
        ) from error
