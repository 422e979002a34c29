"""Computing one step's files from the files that are there, several league-seasons at a time."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial

from xt_assets.orchestration.state.freshness import Freshness, rows_version
from xt_assets.orchestration.state.graph import needs
from xt_assets.stages.step import Inputs, Step
from xt_resources.competitions import Partition
from xt_resources.errors import DISK_FULL, XtError, explain
from xt_resources.storage.lake import File, Stamp
from xt_resources.threads import AT_ONCE

# Runs a step on its inputs, and writes its files with this fingerprint. A cluster has its own.
Writer = Callable[[Step, Inputs, str], list[Stamp]]


@dataclass
class Outcome:
    partition: Partition
    stamps: list[Stamp] = field(default_factory=list)  # One for each table written.
    outside_version: str | None = None
    seconds: float = 0.0
    error: Exception | None = None


def _store(step: Step, inputs: Inputs, files: Sequence[File]) -> list[Stamp]:
    return [
        inputs.home.lake.put(table, inputs.partition, file)
        for table, file in zip(step.writes, files, strict=True)
    ]


def write_files(step: Step, inputs: Inputs, fingerprint: str) -> list[Stamp]:
    return _store(step, inputs, step.encode(inputs, step.run(inputs), fingerprint))


def _require_inputs(lake: Freshness, step: Step, partition: Partition) -> None:
    for table in needs(step):
        for each in lake.read_by(step, table, partition):
            if not lake.stamp(table, each):
                lacking = f"{table.name} {each}".strip()
                raise XtError(f"{step.writes[0].name} is made from {lacking}, which has not been built.")


def _compute_one(lake: Freshness, step: Step, write: Writer, partition: Partition) -> Outcome:
    began = time.perf_counter()
    try:
        inputs = lake.inputs(step, partition)
        if step.volatile:  # Its rows are its version, so both must come from one look at the outside.
            frames = step.run(inputs)
            outside: str | None = rows_version(step, frames, inputs.notes)
            stamps = _store(
                step, inputs, step.encode(inputs, frames, lake.fingerprint(step, partition, outside))
            )
        else:
            outside = lake.outside_version(step, partition)
            stamps = write(step, inputs, lake.fingerprint(step, partition, outside))
    except Exception as error:
        if explain(error) == DISK_FULL:
            raise
        return Outcome(partition, error=error)
    return Outcome(partition, stamps, outside, time.perf_counter() - began)


def compute(
    lake: Freshness,
    step: Step,
    partitions: Sequence[Partition],
    write: Writer = write_files,
    at_once: int = 0,
) -> Iterator[Outcome]:
    """Compute and write the partitions. One that fails keeps its last good files, and stops no other."""
    for partition in partitions:
        _require_inputs(lake, step, partition)
    # Closing the results cancels the partitions that have not begun.
    with (
        ThreadPoolExecutor(at_once or AT_ONCE) as pool,
        closing(pool.map(partial(_compute_one, lake, step, write), partitions)) as outcomes,  # type: ignore[type-var]
    ):
        for each, outcome in zip(partitions, outcomes, strict=True):
            if outcome.error:
                lake.failures.record(each, step.name, _why(step, each, outcome.error))
            else:
                lake.failures.clear(each, step.name)
            lake.note_written(step, each, outcome.stamps, outcome.outside_version)
            yield outcome


def _why(step: Step, partition: Partition, error: Exception) -> str:
    if step.reads_raw:
        return f"{partition} could not be read: {explain(error)}"
    if isinstance(error, XtError) and not partition.league:
        return explain(error)
    return f"{f'{step.writes[0].name} {partition}'.strip()} could not be computed: {explain(error)}"
