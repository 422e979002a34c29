"""The home's Dagster instance, and running assets in it."""

import json
import os
import re
import shutil
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import dagster as dg
import psutil
from filelock import FileLock

from xt_assets.orchestration.event_log import ConsolidatedSqliteEventLogStorage, OpenEventLog
from xt_assets.orchestration.session import Session
from xt_assets.orchestration.wiring import partition_key
from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.settings.running import NEEDS_CLUSTER
from xt_resources.storage.files import replace_file
from xt_resources.storage.home import Home

_PROCESS = "xt/process"


QUIET: dict[str, Any] = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


def _event_log(folder: Path, kind: type) -> dict[str, Any]:
    return {
        "event_log_storage": {
            "module": kind.__module__,
            "class": kind.__name__,
            "config": {"base_dir": str(folder / "history")},
        }
    }


def _configure(folder: Path, storage: dict[str, Any]) -> None:
    """Written every time, since it holds the home's path. JSON is YAML."""
    config = {
        "telemetry": {"enabled": False},
        "nux": {"enabled": False},  # The sign-up dialog.
        # Capturing output would take the progress bars from the terminal.
        "compute_logs": {
            "module": "dagster._core.storage.noop_compute_log_manager",
            "class": "NoOpComputeLogManager",
        },
    }
    replace_file(folder / "dagster.yaml", json.dumps(config | storage, indent=2).encode(), durable=False)


def _postgres_folder(home: Home, url: str) -> Path:
    if not find_spec("dagster_postgres"):
        raise XtError(f"Keeping runs in PostgreSQL {NEEDS_CLUSTER}")
    folder = home.root / "dagster-postgres"
    folder.mkdir(mode=0o700, exist_ok=True)  # The address may hold a password.
    url = re.sub(r"^postgres(ql)?://", "postgresql+psycopg2://", url)
    _configure(folder, {"storage": {"postgres": {"postgres_url": url}}})
    return folder


def instance_folder(home: Home) -> Path:
    if url := home.settings.cluster.postgres:
        return _postgres_folder(home, url)
    folder, draft = home.root / "dagster", home.root / ".dagster"
    with FileLock(home.root / ".dagster.lock"):
        # Made beside its place and then renamed, since Dagster cannot open a half-made instance.
        if not folder.exists():
            shutil.rmtree(draft, ignore_errors=True)
            _configure(draft, _event_log(draft, ConsolidatedSqliteEventLogStorage))
            with dg.DagsterInstance.from_config(str(draft)) as instance:
                _ = instance.run_storage, instance.event_log_storage, instance.schedule_storage
            draft.rename(folder)
        _configure(folder, _event_log(folder, ConsolidatedSqliteEventLogStorage))
    return folder


def own_tags() -> dict[str, str]:
    """Name this process as the one that carries out a run."""
    return {_PROCESS: _identity(os.getpid())}


def _identity(pid: int) -> str:
    """With the time that it started, since ids are used again after a restart."""
    try:
        return f"{pid} {round(psutil.Process(pid).create_time())}"
    except psutil.Error:
        return ""


def end_abandoned_runs(instance: dg.DagsterInstance) -> None:
    """A killed run would otherwise show as running for ever, and hold up the schedule."""
    unfinished = [dg.DagsterRunStatus.NOT_STARTED, dg.DagsterRunStatus.STARTED]
    for run in instance.get_runs(dg.RunsFilter(statuses=unfinished)):
        if _PROCESS in run.tags and run.tags[_PROCESS] != _identity(int(run.tags[_PROCESS].split()[0])):
            instance.report_run_failed(run, "The build was stopped before it finished.")


def open_instance(home: Home) -> dg.DagsterInstance:
    folder = instance_folder(home)
    # The UI keeps Dagster's own class for the same file, as it watches that file for new events.
    overrides = {} if home.settings.cluster.postgres else _event_log(folder, OpenEventLog)
    instance = dg.DagsterInstance.local_temp(str(folder), overrides=overrides)
    end_abandoned_runs(instance)
    return instance


def materialize(
    instance: dg.DagsterInstance,
    session: Session,
    assets: Sequence[dg.AssetsDefinition],
    partitions: Sequence[Partition] = (),
) -> None:
    """One run in this process, over the smallest range that holds the partitions."""
    tags = own_tags()
    if partitions:
        leagues, seasons = zip(*partitions, strict=True)
        tags["dagster/asset_partition_range_start"] = partition_key(Partition(min(leagues), min(seasons)))
        tags["dagster/asset_partition_range_end"] = partition_key(Partition(max(leagues), max(seasons)))
    resources = {"session": dg.ResourceDefinition.hardcoded_resource(session)}
    try:
        dg.materialize(assets, instance=instance, resources=resources, tags=tags, run_config=QUIET)
    except dg.DagsterExecutionInterruptedError as error:
        raise KeyboardInterrupt from error
