"""Spreading league-seasons over Dask workers, through Dagster's own executor."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from importlib.util import find_spec
from itertools import repeat
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

import dagster as dg

from xt_assets.orchestration.build import Build
from xt_assets.orchestration.graph import all_steps
from xt_assets.orchestration.instance import QUIET, open_instance, own_tags
from xt_assets.orchestration.session import Session
from xt_assets.orchestration.wiring import partition_key, partitioning, step_asset
from xt_assets.stages.step import Step
from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.settings.running import NEEDS_CLUSTER
from xt_resources.storage.home import Home
from xt_resources.text import decode


def season_job(name: str, settings: str, season: Sequence[str], steps: Sequence[str]) -> dg.JobDefinition:
    """The assets for one league-season. Each worker makes this again, so it takes plain values only."""
    from dagster_dask import dask_executor

    @dg.resource
    def session() -> Iterator[Session]:
        # A worker has no home of its own, only the settings, which say where the storage is.
        with TemporaryDirectory() as folder:
            home = Home(Path(folder))
            home.settings_file.write_text(settings, encoding="utf-8")
            yield Session(home, fetching=None, build=Build(home, evaluate=True, only=Partition(*season)))

    partitions_of = partitioning([Partition(*season)])
    return dg.Definitions(
        assets=[step_asset(step, partitions_of) for step in all_steps() if step.name in steps],
        jobs=[dg.define_asset_job(name, executor_def=dask_executor)],
        resources={"session": session},
    ).resolve_job_def(name)


def _run_season(root: Path, season: Partition, steps: tuple[str, ...]) -> bool:
    home = Home(root)
    # Dask takes tasks of one name for one task, and Dagster names them after the job.
    arguments: Any = (f"season_{uuid4().hex}", decode(home.settings_file.read_bytes()), tuple(season), steps)
    job = dg.build_reconstructable_job(__name__, season_job.__name__, arguments)
    workers = {"cluster": {"existing": {"address": home.settings.cluster.scheduler}}}
    config, tags = (
        QUIET | {"execution": {"config": workers}},
        own_tags() | {"dagster/partition": partition_key(season)},
    )
    with (
        open_instance(home) as instance,
        dg.execute_job(job, instance, run_config=config, tags=tags) as result,
    ):
        return result.success


def spread(home: Home, stale: Mapping[Step, Sequence[Partition]]) -> list[Partition]:
    """A run for each league-season, since the executor spreads steps and not partitions. Returns those that failed."""
    cluster = home.settings.cluster
    if not find_spec("dagster_dask"):
        raise XtError(f"Building on workers {NEEDS_CLUSTER}")
    from distributed import Client

    try:
        with Client(cluster.scheduler, timeout=10, set_as_default=False) as client:
            client.wait_for_workers(1, timeout=60)
    except OSError as error:
        raise XtError(
            f"No Dask worker answers at {cluster.scheduler}. Start one, or remove cluster.scheduler."
        ) from error
    seasons = sorted({season for seasons in stale.values() for season in seasons})
    steps = [tuple(step.name for step in stale if season in stale[step]) for season in seasons]
    # Runs that start on threads of one process can deadlock as they set up logging.
    with ProcessPoolExecutor(cluster.seasons_at_once, get_context("spawn")) as pool:
        done = pool.map(_run_season, repeat(home.root), seasons, steps)
        return [season for season, is_done in zip(seasons, done, strict=True) if not is_done]
