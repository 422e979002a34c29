"""One pass over the lake: what is up to date, and bringing the rest up to date."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property

import polars as pl
import xxhash

from xt_assets.orchestration.code import code_digest
from xt_assets.orchestration.failures import Failures
from xt_assets.orchestration.graph import all_steps, upstream, writer
from xt_assets.stages.step import Inputs, Step
from xt_resources.competitions import Partition
from xt_resources.errors import DISK_FULL, explain
from xt_resources.frames import conform, empty
from xt_resources.sources.contract import Progress, event_source, sources_in_use
from xt_resources.storage.files import remove_unfinished
from xt_resources.storage.home import Home
from xt_resources.storage.lake import Stamp
from xt_resources.tables.matches import TRAINING_SET
from xt_resources.tables.schema import Scope, Table

# A full season takes up to 1 GB while it is computed. Further cores go to DuckDB's and Polars' own threads.
MOST_AT_ONCE = 4


def _hash(*things: object) -> str:
    return xxhash.xxh3_128_hexdigest(repr(things).encode())


def _shape(table: Table) -> object:
    return table.name, table.key, [(c.name, c.type, c.nullable, c.values) for c in table.columns]


class Build:
    """A file is settled once it is known to be up to date, and a step runs only on settled inputs.

    So whichever step is asked for, by the command line or from the Dagster UI, what it needs comes first.
    """

    def __init__(self, home: Home, *, evaluate: bool = False, only: Partition | None = None) -> None:
        """A worker is given `only` one league-season, and takes its inputs as the build that sent it left them."""
        event_source(home)
        self.home, self._takes_inputs_on_trust = home, only is not None
        self.held = {source.name: home.raw(source.name).partitions(only) for source in sources_in_use(home)}
        self.seasons = sorted({season for seasons in self.held.values() for season in seasons})
        self.evaluate = evaluate or any(
            home.lake.partitions(step.writes[0]) for step in all_steps() if step.evaluation
        )
        self.files: dict[str, dict[Partition, Stamp]] = defaultdict(dict)
        self.computed: dict[Step, list[Partition]] = defaultdict(list)
        self.failed: dict[Step, dict[Partition, str]] = defaultdict(dict)
        self._settled: set[tuple[Step, Partition]] = set()

    def partitions(self, scope: Scope, within: Partition = Partition()) -> list[Partition]:  # noqa: B008
        """The scope's partitions that overlap `within`."""
        every = (
            [Partition()] if scope is Scope.HOME else sorted({scope.narrow(each) for each in self.seasons})
        )
        return [each for each in every if all(a == b for a, b in zip(each, within, strict=True) if a and b)]

    @cached_property
    def _training(self) -> dict[Partition, bool]:
        rows = self.home.lake.read(TRAINING_SET, Partition()).select("league", "season", "is_pooled").rows()
        return {Partition(league, season): is_pooled for league, season, is_pooled in rows}

    def _visible(self, step: Step, table: Table, partition: Partition) -> list[Partition]:
        overlapping = self.partitions(table.scope, partition)
        if table not in step.trains_on or table.scope is Scope.HOME:
            return overlapping
        needs_pooled = step.scope is Scope.HOME
        return [
            each for each in overlapping if each in self._training and self._training[each] >= needs_pooled
        ]

    def inputs(self, step: Step, partition: Partition, also: Sequence[Table] = ()) -> Inputs:
        files = {
            table.name: {
                each: self.files[table.name][each]
                for each in self._visible(step, table, partition)
                if each in self.files[table.name]
            }
            for table in (*step.reads, *step.trains_on, *also)
        }
        return Inputs(self.home, partition, files, step.writes[0])

    def _applies(self, step: Step, inputs: Inputs) -> bool:
        if step.evaluation and not self.evaluate:
            return False
        if step.lists:
            return inputs.partition in self.held.get(step.lists(self.home) or "", ())
        partitioned = [table for table in (*step.reads, *step.trains_on) if table.scope is not Scope.HOME]
        return step.scope is Scope.HOME or any(inputs.files[table.name] for table in partitioned)

    def _compute(self, step: Step, inputs: Inputs) -> Sequence[pl.DataFrame]:
        output = step.compute(inputs)
        if output is None:
            return [empty(table) for table in step.writes]
        return [output] if isinstance(output, pl.DataFrame) else output

    def _fingerprint(self, step: Step, inputs: Inputs) -> tuple[str, Sequence[pl.DataFrame] | None]:
        """A volatile step has to run for this, so its frames come back too."""
        shapes = [_shape(table) for table in step.writes]
        if step.volatile:
            frames = self._compute(step, inputs)
            rows = [
                conform(table, frame).write_json() for table, frame in zip(step.writes, frames, strict=True)
            ]
            return _hash(shapes, rows, inputs.notes), frames
        code = [step.compute.__module__]
        if step.reads_raw:
            code += [
                f"xt_resources.sources.{other.lists(self.home)}.source"
                for other in upstream(step)
                if other.lists
            ]
        digests = [
            (name, each, stamp.digest)
            for name, files in inputs.files.items()
            for each, stamp in files.items()
        ]
        return _hash(
            shapes, digests, step.depends_on(self.home), [code_digest(module) for module in code]
        ), None

    def _adopt(self, step: Step, partition: Partition, fingerprint: str | None) -> bool:
        """Settle on the files that are there, if all are whole and have this fingerprint, or any one."""
        stamps = [self.home.lake.stamp(table, partition) for table in step.writes]
        found = {stamp and stamp.fingerprint for stamp in stamps}
        if None in found or len(found) > 1 or fingerprint not in (None, *found):
            return False
        for table, stamp in zip(step.writes, filter(None, stamps), strict=True):
            self.files[table.name][partition] = stamp
        return True

    def _are_settled(self, step: Step, tables: Sequence[Table], partition: Partition) -> bool:
        if step.trains_on and (writer(TRAINING_SET), Partition()) not in self._settled:
            return False
        return all(
            (writer(table), each) in self._settled
            for table in tables
            for each in self._visible(step, table, partition)
        )

    def stale(self) -> dict[Step, list[Partition]]:
        """What may have to run, in order. Writes nothing."""
        stale: dict[Step, list[Partition]] = defaultdict(list)
        for step in all_steps():
            for partition in self.partitions(step.scope):
                if (step, partition) in self._settled:
                    continue
                if (step.evaluation and not self.evaluate) or self._is_fresh(step, partition):
                    self._settled.add((step, partition))
                else:
                    stale[step].append(partition)
        return dict(stale)

    def _is_fresh(self, step: Step, partition: Partition) -> bool:
        tables = (*step.reads, *step.trains_on)
        # Whether a step applies is known before the pooled models are.
        if not self._are_settled(
            step, [table for table in tables if table.scope is not Scope.HOME], partition
        ):
            return False
        inputs = self.inputs(step, partition)
        if not self._applies(step, inputs):
            return True
        return self._are_settled(step, tables, partition) and self._adopt(
            step, partition, self._fingerprint(step, inputs)[0]
        )

    def _run(self, step: Step, partition: Partition) -> None:
        inputs = self.inputs(step, partition)
        if not self._applies(step, inputs):
            return
        fingerprint, frames = self._fingerprint(step, inputs)
        if self._adopt(step, partition, fingerprint):
            return
        for table, frame in zip(step.writes, frames or self._compute(step, inputs), strict=True):
            notes = inputs.notes if table is step.writes[0] else ()
            self.files[table.name][partition] = self.home.lake.write(
                table, partition, frame, fingerprint, notes
            )
        self.computed[step].append(partition)

    def _settle(self, step: Step, partition: Partition) -> None:
        try:
            self._run(step, partition)
            if step.reads_raw:
                Failures(self.home).clear(partition, step.name)
        except Exception as error:
            if not step.reads_raw or explain(error) == DISK_FULL:
                raise
            self.failed[step][partition] = message = f"{partition} could not be read: {explain(error)}"
            Failures(self.home).record(partition, step.name, message)
            for table in step.writes:
                self.files[table.name].pop(partition, None)
            self._adopt(step, partition, None)
        self._settled.add((step, partition))

    def update(self, step: Step, wanted: Iterable[Partition], progress: Progress | None = None) -> None:
        """Bring these partitions of the step up to date, and first whatever they are made from."""
        wanted = set(wanted)
        todo = [
            each
            for each in self.partitions(step.scope)
            if each in wanted and (step, each) not in self._settled
        ]
        if not todo or (step.evaluation and not self.evaluate):
            return
        if step.trains_on:
            self.update(writer(TRAINING_SET), [Partition()])
        for table in (*step.reads, *step.trains_on):
            needed = {seen for each in todo for seen in self._visible(step, table, each)}
            if not self._takes_inputs_on_trust:
                self.update(writer(table), needed)
                continue
            for each in needed:
                if stamp := self.home.lake.stamp(table, each):
                    self.files[table.name][each] = stamp
        pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_AT_ONCE))
        try:
            for done, _ in enumerate(pool.map(lambda each: self._settle(step, each), todo), 1):
                if progress:
                    progress(done, len(todo))
        finally:
            pool.shutdown(cancel_futures=True)

    def update_all(self) -> None:
        for step in all_steps():
            self.update(step, self.partitions(step.scope))

    def notes(self) -> list[str]:
        return [
            f"{partition}: {note}" if partition.league else note
            for step in all_steps()
            for partition, stamp in sorted(self.files[step.writes[0].name].items())
            for note in stamp.notes
        ]

    def tidy(self) -> None:
        """Remove what a killed build left, and league-seasons that `raw/` no longer holds. All must be settled."""
        for step in all_steps():
            for table in step.writes:
                for partition in set(self.home.lake.partitions(table)) - set(self.files[table.name]):
                    self.home.lake.remove(table, partition)
        remove_unfinished(self.home.lake.root)
