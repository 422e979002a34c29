"""Running a job in this process, and saying in a line what failed."""

import os
import sys
from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple
from uuid import uuid4

import dagster as dg

from xt_assets.orchestration.history.runs import COMMAND_LINE, ORIGIN
from xt_resources.errors import DISK_FULL

# `execute_in_process` would put an executor of its own in place of the job's, and `execute_job` takes only a function.
_ABOUT_TO_RUN: dict[str, dg.JobDefinition] = {}


def job_about_to_run(token: str) -> dg.JobDefinition:
    return _ABOUT_TO_RUN[token]


class Result(NamedTuple):
    seconds: dict[str, float]  # By stage.
    failures: list[str]
    is_refused: bool  # Whether a site refused us.


def _line(event: dg.DagsterEvent) -> str:
    data: Any = event.event_specific_data
    if not getattr(data, "error", None) or data.error.cls_name == "DagsterExecutionInterruptedError":
        raise KeyboardInterrupt
    if os.environ.get("XT_DEBUG"):
        print(data.error, file=sys.stderr)
    if ours := getattr(data, "user_failure_data", None):
        return str(ours.description)
    cause = (data.error.cause or data.error).message.strip().splitlines()[0]
    return f"{event.step_key or 'The run'} failed: {cause.removeprefix('xt_resources.errors.XtError: ')}"


def run_here(
    instance: dg.DagsterInstance, job: dg.JobDefinition, resources: Mapping[str, Any], tags: Mapping[str, str]
) -> Result:
    config = {
        "loggers": {"console": {"config": {"log_level": "CRITICAL"}}},
        "resources": {name: {"config": values} for name, values in resources.items()},
    }
    _ABOUT_TO_RUN[token := uuid4().hex] = job
    try:
        named = dg.build_reconstructable_job(__name__, job_about_to_run.__name__, (token,))
        result = dg.execute_job(named, instance, run_config=config, tags={**tags, ORIGIN: COMMAND_LINE})
    except dg.DagsterExecutionInterruptedError as error:
        raise KeyboardInterrupt from error
    finally:
        del _ABOUT_TO_RUN[token]
    seconds: Any = Counter()
    for event in result.get_step_success_events():
        stage = job.graph.node_named(str(event.node_handle)).definition.tags.get("stage", "own")
        seconds[stage] += event.step_success_data.duration_ms / 1000
    failed = [] if result.success else result.get_step_failure_events() or result.all_events[-1:]
    lines = list(map(_line, failed))
    is_refused = any(event.is_step_failure and "Refused" in _causes(event) for event in failed)
    return Result(seconds, [DISK_FULL] if any(DISK_FULL in line for line in lines) else lines, is_refused)


def _causes(event: dg.DagsterEvent) -> list[str | None]:
    error, names = event.step_failure_data.error, []
    while error:
        names.append(error.cls_name)
        error = error.cause
    return names
