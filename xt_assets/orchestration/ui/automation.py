"""What the daemon does: fetch every week, build when that is called for, and keep an eye on the home."""

import time
from collections.abc import Sequence
from pathlib import Path
from zoneinfo import available_timezones

import dagster as dg
from filelock import Timeout

from xt_assets.orchestration.assets.catching_up import observe, record_what_is_there, signs_of_change
from xt_assets.orchestration.assets.database_asset import published_version
from xt_assets.orchestration.history.partitions import every_partition, update_partitions
from xt_assets.orchestration.history.runs import (
    COMMAND_LINE,
    NEEDS_BUILD,
    ORIGIN,
    SCHEDULE,
    UI,
    end_abandoned_runs,
)
from xt_assets.orchestration.state.fetching import PUBLISH_EVERY_SECONDS
from xt_assets.orchestration.state.freshness import Freshness
from xt_assets.orchestration.state.turns import build_lock
from xt_assets.orchestration.ui import jobs
from xt_resources.code_version import digest
from xt_resources.errors import NO_MATCHES, XtError
from xt_resources.files import replace_file
from xt_resources.settings.running import ScheduleSettings
from xt_resources.storage.home import Home

WEEKLY = "weekly_rebuild"
_FAILED = [dg.DagsterRunStatus.FAILURE]
_UNFINISHED = [dg.DagsterRunStatus.QUEUED, dg.DagsterRunStatus.STARTING, dg.DagsterRunStatus.STARTED]


def _is_running(instance: dg.DagsterInstance, job: str) -> bool:
    end_abandoned_runs(instance)
    return bool(instance.get_runs(dg.RunsFilter(job_name=job, statuses=_UNFINISHED), limit=1))


def weekly_schedule(settings: ScheduleSettings) -> dg.ScheduleDefinition:
    if settings.timezone not in available_timezones():
        raise XtError(
            f"In xt.toml, schedule.timezone: {settings.timezone!r} is not a name like Europe/London."
        )
    try:
        return dg.ScheduleDefinition(
            name=WEEKLY,
            description="Fetches the new matches. A build follows.",
            job=jobs.fetch,
            cron_schedule=settings.cron,
            execution_timezone=settings.timezone,
            tags={ORIGIN: SCHEDULE},
            should_execute=lambda context: not _is_running(context.instance, jobs.fetch.name),
            default_status=dg.DefaultScheduleStatus.RUNNING
            if settings.enabled
            else dg.DefaultScheduleStatus.STOPPED,
        )
    except dg.DagsterInvalidDefinitionError as error:
        raise XtError(
            f'In xt.toml, schedule.cron: {settings.cron!r} is not a cron time such as "0 6 * * 2".'
        ) from error


def _schedule_file(home: Home) -> Path:
    return home.root / "dagster" / "schedule.json"


def remember_schedule(home: Home) -> None:
    """Keep a copy of a schedule that has been checked, to follow if a later one has a mistake."""
    replace_file(_schedule_file(home), home.settings.schedule.model_dump_json().encode(), durable=False)


def last_good_schedule(home: Home) -> ScheduleSettings:
    try:
        return ScheduleSettings.model_validate_json(_schedule_file(home).read_bytes())
    except (OSError, ValueError):
        return ScheduleSettings(enabled=home.settings.schedule.enabled)


def report_mistakes(message: str) -> dg.SensorDefinition:
    """Define a sensor that fails with the message, which shows as a warning beside the schedule."""

    @dg.sensor(name="mistake_to_fix", description=message, default_status=dg.DefaultSensorStatus.RUNNING)
    def sensor() -> None:
        raise XtError(message)

    return sensor


def _build(instance: dg.DagsterInstance, home: Home, after: dg.DagsterRun) -> dg.RunRequest | dg.SkipReason:
    update_partitions(instance, Home(home.root))
    if not Freshness(Home(home.root)).seasons:
        return dg.SkipReason(NO_MATCHES)
    return dg.RunRequest(tags=every_partition(instance) | {ORIGIN: after.tags[ORIGIN]})


def build_after_fetch(home: Home) -> dg.SensorDefinition:
    @dg.sensor(
        name="build_after_fetch",
        job=jobs.build,
        minimum_interval_seconds=10,
        default_status=dg.DefaultSensorStatus.RUNNING,
    )
    def sensor(context: dg.SensorEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        """Builds when a fetch ends, well or badly, and now and then during a long one."""
        instance = context.instance
        launched = dg.RunsFilter(job_name=jobs.fetch.name, tags={ORIGIN: [SCHEDULE, UI]})
        last = next(iter(instance.get_run_records(launched, limit=1)), None)
        if not last or not last.start_time:
            return dg.SkipReason(f"No fetch has started, other than from the {COMMAND_LINE}.")
        run = last.dagster_run
        part = "end" if run.is_finished else int((time.time() - last.start_time) // PUBLISH_EVERY_SECONDS)
        if not part or context.cursor == f"{run.run_id} {part}":
            return dg.SkipReason("Nothing new has been fetched.")
        context.update_cursor(f"{run.run_id} {part}")
        return _build(instance, home, run)

    return sensor


def build_for_database(home: Home) -> dg.SensorDefinition:
    @dg.sensor(
        name="build_for_database",
        job=jobs.build,
        minimum_interval_seconds=10,
        default_status=dg.DefaultSensorStatus.RUNNING,
    )
    def sensor(context: dg.SensorEvaluationContext) -> dg.RunRequest | dg.SkipReason:
        """Builds when `database` was asked for before what it is made from, as by Materialize unsynced."""
        for run in context.instance.get_runs(dg.RunsFilter(tags=NEEDS_BUILD), limit=1):
            if context.cursor != run.run_id:
                context.update_cursor(run.run_id)
                return _build(context.instance, home, run)
        return dg.SkipReason("No run has asked for one.")

    return sensor


def watch_home(home: Home, assets: Sequence[dg.AssetsDefinition]) -> dg.SensorDefinition:
    @dg.sensor(name="watch_home", minimum_interval_seconds=15, default_status=dg.DefaultSensorStatus.RUNNING)
    def sensor(context: dg.SensorEvaluationContext) -> dg.SkipReason:
        """Observes `raw/` and `xt.toml`, so that an import or an edit shows. It starts no run."""
        if not home.exists():
            return dg.SkipReason(NO_MATCHES)
        instance = context.instance
        end_abandoned_runs(instance)
        now = Home(home.root)
        runs, failed = (
            instance.get_run_ids(dg.RunsFilter(statuses=each), limit=1) for each in (None, _FAILED)
        )
        # Files can lack their events only after a build elsewhere, or one that was killed.
        built, changed = digest(published_version(now), failed), digest(signs_of_change(now), runs)
        if context.cursor == f"{built} {changed}":
            return dg.SkipReason("Nothing has changed.")
        try:
            with build_lock(now).acquire(blocking=False):
                observe(instance, lake := Freshness(now))
                if not (context.cursor or "").startswith(built):
                    record_what_is_there(instance, lake, assets)
                context.update_cursor(f"{built} {changed}")
        except Timeout:
            return dg.SkipReason("A build is running, and keeps its own record.")
        return dg.SkipReason("The home has been observed.")

    return sensor
