"""The home's Dagster instance, and running assets in it."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

import dagster as dg
import psutil
from filelock import FileLock

from xt_assets.pipeline.session import Session
from xt_assets.pipeline.wiring import partition_key
from xt_resources.competitions import Partition
from xt_resources.home import Home

_PROCESS = "xt/process"
_CONFIG = """\
telemetry:
  enabled: false
# Capturing output would take the progress bars from the terminal.
compute_logs:
  module: dagster._core.storage.noop_compute_log_manager
  class: NoOpComputeLogManager
"""


def instance_folder(home: Home) -> Path:
    """Made beside its place and then renamed, since Dagster cannot open a half-made instance."""
    folder, draft = home.root / "dagster", home.root / ".dagster"
    with FileLock(home.root / ".dagster.lock"):
        if not folder.exists():
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            (draft / "dagster.yaml").write_text(_CONFIG, encoding="utf-8")
            with dg.DagsterInstance.from_config(str(draft)) as instance:
                _ = instance.run_storage, instance.event_log_storage, instance.schedule_storage
            draft.rename(folder)
    return folder


def claim_run(instance: dg.DagsterInstance, run_id: str) -> None:
    """Name this process as the one that carries out the run."""
    instance.add_run_tags(run_id, {_PROCESS: _identity(os.getpid())})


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
    instance = dg.DagsterInstance.from_config(str(instance_folder(home)))
    end_abandoned_runs(instance)
    return instance


def materialize(
    instance: dg.DagsterInstance,
    session: Session,
    assets: Sequence[dg.AssetsDefinition],
    partitions: Sequence[Partition] = (),
) -> None:
    """One run in this process, over the smallest range that holds the partitions."""
    tags = {_PROCESS: _identity(os.getpid())}
    if partitions:
        leagues, seasons = zip(*partitions, strict=True)
        tags["dagster/asset_partition_range_start"] = partition_key(Partition(min(leagues), min(seasons)))
        tags["dagster/asset_partition_range_end"] = partition_key(Partition(max(leagues), max(seasons)))
    dg.materialize(
        assets,
        instance=instance,
        resources={"session": dg.ResourceDefinition.hardcoded_resource(session)},
        tags=tags,
        run_config={"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}},
    )
