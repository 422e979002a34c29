"""Spreading a step's league-seasons over Dask workers, where otherwise they would run on threads."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from threading import Semaphore

from xt_assets.orchestration.computing.threads import Writer, write_files
from xt_assets.orchestration.state.graph import all_steps, step_version
from xt_assets.stages.step import Inputs, Step
from xt_resources.competitions import Partition
from xt_resources.errors import XtError, explain
from xt_resources.files import scratch_folder
from xt_resources.settings.running import NEEDS_CLUSTER
from xt_resources.storage.home import Home
from xt_resources.storage.lake import Stamp
from xt_resources.tables.schema import Scope
from xt_resources.threads import AT_ONCE

Files = Mapping[str, Mapping[Partition, Stamp]]
_AT_HOME = Semaphore(AT_ONCE)


def write_on_worker(
    settings: bytes, name: str, version: str, partition: Partition, files: Files, fingerprint: str
) -> list[Stamp]:
    """Run a step on a worker, in a temporary home whose settings say where the storage is."""
    (step,) = (step for step in all_steps() if step.name == name)
    if step_version(step) != version:
        raise XtError("the worker has another version of xt or of its libraries")
    with scratch_folder() as folder:
        home = Home(Path(folder))
        home.settings_file.write_bytes(settings)
        return write_files(step, Inputs(home, partition, files, step.writes[0]), fingerprint)


@contextmanager
def workers(
    home: Home, step: Step, partitions: Sequence[Partition], tell: Callable[[str], None]
) -> Iterator[tuple[Writer, int]]:
    """Give the function that writes the step's files, and how many to run at once. 0 means one to a core."""
    cluster = home.settings.cluster
    if not cluster.scheduler or not partitions or step.scope is not Scope.SEASON or step.volatile:
        yield write_files, 0
        return
    if not find_spec("distributed"):
        raise XtError(f"Building on workers {NEEDS_CLUSTER}")
    from distributed import Client

    settings = home.settings_file.read_bytes()

    def write(step: Step, inputs: Inputs, fingerprint: str) -> list[Stamp]:
        task = (settings, step.name, step_version(step), inputs.partition, inputs.files, fingerprint)
        try:
            return list(client.submit(partial(write_on_worker, *task), pure=False).result())
        except Exception as error:
            tell(
                f"{step.name} {inputs.partition} failed on a worker, and is tried again here: {explain(error)}"
            )
            with _AT_HOME:
                return write_files(step, inputs, fingerprint)

    with ExitStack() as stack:
        try:
            client = stack.enter_context(Client(cluster.scheduler, timeout=10, set_as_default=False))
            client.wait_for_workers(1, timeout=60)
        except OSError as error:
            raise XtError(
                f"No Dask worker answers at {cluster.scheduler}. Start one, or remove cluster.scheduler."
            ) from error
        yield write, cluster.seasons_at_once
