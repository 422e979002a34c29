"""The tags that say where a run came from, what it covers, and which process carries it out."""

import os
from collections.abc import Iterable

import dagster as dg
import psutil

from xt_resources.competitions import Partition

ORIGIN = "xt/origin"
COMMAND_LINE, UI, SCHEDULE = "command line", "UI", "schedule"
LEAGUE = "xt/league"
NEEDS_BUILD = {"xt/needs_build": "true"}
_PROCESS = "xt/process"


def _identity(pid: int) -> str:
    """Name a process by its id and the time that it started, since ids are used again after a restart."""
    try:
        return f"{pid} {round(psutil.Process(pid).create_time())}"
    except psutil.Error:
        return ""


def tag_leagues(instance: dg.DagsterInstance, run: dg.DagsterRun, seasons: Iterable[Partition]) -> None:
    if leagues := sorted({each.league for each in seasons if each.league}):
        instance.add_run_tags(run.run_id, {LEAGUE: ", ".join(leagues)})


def claim_run(instance: dg.DagsterInstance, run: dg.DagsterRun) -> None:
    instance.add_run_tags(run.run_id, {ORIGIN: run.tags.get(ORIGIN, UI), _PROCESS: _identity(os.getpid())})


def end_abandoned_runs(instance: dg.DagsterInstance) -> None:
    """Mark killed runs as failed. They would otherwise show as running for ever, and hold up the schedule."""
    unfinished = [dg.DagsterRunStatus.NOT_STARTED, dg.DagsterRunStatus.STARTED]
    for run in instance.get_runs(dg.RunsFilter(statuses=unfinished)):
        if _PROCESS in run.tags and run.tags[_PROCESS] != _identity(int(run.tags[_PROCESS].split()[0])):
            instance.report_run_failed(run, "The build was stopped before it finished.")
