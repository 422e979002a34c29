"""Dagster runs one step at a time. A core that this leaves idle works on the steps that are to come.

What is computed ahead stays in memory until its own step runs, and writes and records it. So the files are never
ahead of the record, and a step that is skipped writes nothing.
"""

import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import islice

from xt_assets.orchestration.state.freshness import Freshness
from xt_assets.orchestration.state.graph import all_steps, needs, writer
from xt_assets.stages.step import Inputs, Step
from xt_resources.competitions import Partition
from xt_resources.storage.lake import File
from xt_resources.tables.schema import Scope

# A partition's files to be, and the seconds that they took.
Begun = Future[tuple[list[File], float]]


def _timed(step: Step, inputs: Inputs, fingerprint: str) -> tuple[list[File], float]:
    began = time.perf_counter()
    return step.encode(inputs, step.run(inputs), fingerprint), time.perf_counter() - began


class Ahead:
    """`todo` gives the partitions that this run would compute of a step, were it to run now."""

    def __init__(self, lake: Freshness, todo: Callable[[Step], list[Partition]], threads: int) -> None:
        self.pool = ThreadPoolExecutor(threads)
        self._lake, self._todo, self._most = lake, todo, 3 * threads
        # The others may look outside the lake, or write there.
        self._waiting = [
            step
            for step in all_steps()
            if step.scope is Scope.SEASON and not (step.volatile or step.reads_raw)
        ]
        self._finished: set[Step] = set()
        self._ready: dict[Step, list[Partition]] = {}
        self._begun: dict[tuple[Step, Partition], tuple[str, Begun]] = {}

    def finished(self, step: Step) -> None:
        self._finished.add(step)
        for later in list(self._waiting):
            if self._finished.issuperset(map(writer, needs(later))):
                self._waiting.remove(later)
                self._ready[later] = self._todo(later)

    def _fingerprint(self, step: Step, partition: Partition) -> str:
        return self._lake.fingerprint(step, partition, self._lake.outside_version(step, partition))

    def take(self, step: Step) -> dict[Partition, Begun]:
        """As the step begins: those of its partitions that are under way, from the inputs that it would read now."""
        self._ready.pop(step, None)
        self._waiting = [each for each in self._waiting if each is not step]
        begun = {each: self._begun.pop((of, each)) for of, each in list(self._begun) if of is step}
        return {each: work for each, (read, work) in begun.items() if read == self._fingerprint(step, each)}

    def _next(self) -> Iterator[tuple[Step, Partition]]:
        for step, partitions in self._ready.items():
            while partitions:
                yield step, partitions.pop(0)

    def go_on(self) -> None:
        """Behind whatever the pool has been given. Few at a time, so that memory stays bounded."""
        for step, partition in islice(self._next(), self._most - len(self._begun)):
            fingerprint = self._fingerprint(step, partition)
            work = self.pool.submit(_timed, step, self._lake.inputs(step, partition), fingerprint)
            self._begun[step, partition] = fingerprint, work

    def close(self) -> None:
        self.pool.shutdown(cancel_futures=True)
