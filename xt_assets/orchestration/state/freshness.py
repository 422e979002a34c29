"""Which of the lake's files are up to date. Reads only, and needs no Dagster, so `xt status` is quick."""

from collections.abc import Collection, Sequence
from functools import cached_property

import polars as pl

from xt_assets.orchestration.state.failures import Failures
from xt_assets.orchestration.state.graph import all_steps, needs, spans_seasons, step_version, writer
from xt_assets.stages.step import Inputs, Step
from xt_resources.code_version import digest
from xt_resources.competitions import Partition
from xt_resources.errors import explain
from xt_resources.frames import conform
from xt_resources.sources.contract import event_source, sources_in_use
from xt_resources.sources.lists.kept import seasons_to_come
from xt_resources.storage.home import Home
from xt_resources.storage.lake import Stamp
from xt_resources.tables.matches import RAW_MATCHES, TRAINING_SET
from xt_resources.tables.schema import Scope, Table

WHOLE = Partition()


def rows_version(step: Step, frames: Sequence[pl.DataFrame], notes: Sequence[str]) -> str:
    rows = [conform(table, frame).write_json() for table, frame in zip(step.writes, frames, strict=True)]
    return digest(rows, list(notes))


def held_seasons(home: Home) -> dict[str, list[Partition]]:
    """List each source's league-seasons. Those of the events include any that has only a list of fixtures so far."""
    events = event_source(home)
    held = {source.name: home.raw(source.name).partitions() for source in sources_in_use(home)}
    if events and events.name in held:
        held[events.name] += seasons_to_come(home, held[events.name])
    return held


def _same_league(first: Partition, second: Partition) -> bool:
    """Tell whether two partitions are of one league. What is held once for the home goes with every league."""
    return first.league == second.league or not (first.league and second.league)


class Freshness:
    """A file is up to date while its fingerprint is that of its step's code, settings and input files.

    Each file is looked at once, so whoever writes one must say so with `note_written`.
    """

    def __init__(self, home: Home, *, evaluate: bool = False) -> None:
        self.home, self._evaluate, self.held = home, evaluate, held_seasons(home)
        self.seasons = sorted({season for seasons in self.held.values() for season in seasons})
        self.held_version = digest(sorted((name, held) for name, held in self.held.items() if held))
        self.failures = Failures(home)
        self._stamps: dict[tuple[str, Partition], Stamp | None] = {}
        self._outside: dict[tuple[Step, Partition], str | None] = {}
        self._due: dict[Step, list[Partition]] = {}
        self._expected: dict[Step, dict[Partition, None]] = {}
        self._training: dict[Partition, bool] | None = None

    @cached_property
    def evaluates(self) -> bool:
        """Tell whether builds score the models, as they do once any model has been scored."""
        scores = (step.writes[0] for step in all_steps() if step.evaluation)
        return self._evaluate or any(map(self.home.lake.partitions, scores))

    def stamp(self, table: Table, partition: Partition) -> Stamp | None:
        if (table.name, partition) not in self._stamps:
            self._stamps[table.name, partition] = self.home.lake.stamp(table, partition)
        return self._stamps[table.name, partition]

    def note_written(
        self, step: Step, partition: Partition, stamps: Sequence[Stamp], outside: str | None
    ) -> None:
        """Take note of the files that a step wrote. A step that failed calls this too, with no stamps."""
        self._outside[step, partition] = outside
        for table, stamp in zip(step.writes, stamps, strict=False):
            self._stamps[table.name, partition] = stamp
        if step.reads_raw or TRAINING_SET in step.writes:
            self._due, self._expected, self._training = {}, {}, None

    def training(self, step: Step) -> list[Partition]:
        """List the league-seasons that a step trains on. A cup trains its own models, and not the pooled ones."""
        if self._training is None:
            rows = []
            if self.stamp(TRAINING_SET, WHOLE):
                rows = self.home.lake.read(TRAINING_SET, WHOLE, ["league", "season", "is_pooled"]).rows()
            self._training = {Partition(league, season): is_pooled for league, season, is_pooled in rows}
        return sorted(each for each, pooled in self._training.items() if pooled or step.scope is Scope.LEAGUE)

    def due(self, step: Step) -> list[Partition]:
        """List the partitions for which the step should have files."""
        if (found := self._due.get(step)) is None:
            found = self._due[step] = self._find_due(step)
        return found

    def _find_due(self, step: Step) -> list[Partition]:
        if step.evaluation and not self.evaluates:
            return []
        if step.lists:
            return self.held.get(step.lists(self.home) or "", [])
        if step.scope is Scope.HOME:
            return [WHOLE]
        tables = (table for table in needs(step) if table.scope is not Scope.HOME)
        return sorted({step.scope.narrow(each) for table in tables for each in self.read_by(step, table)})

    def expected(self, table: Table) -> Collection[Partition]:
        """List the partitions that should have a file, leaving out those that have never been readable."""
        step = writer(table)
        if (found := self._expected.get(step)) is None:
            found = self._expected[step] = dict.fromkeys(
                each
                for each in self.due(step)
                if not step.reads_raw
                or all(self.stamp(written, each) for written in step.writes)
                or not self.failures.get(each, step.name)
            )
        return found

    def read_by(self, step: Step, table: Table, within: Partition = WHOLE) -> list[Partition]:
        """List the table's partitions that the step reads to compute one of its own."""
        expected = self.expected(table)
        if table in step.trains_on and table.scope is not Scope.HOME:
            chosen: Collection[Partition] = self.training(step)
        else:
            chosen = [table.scope.narrow(within)] if within.season else expected
        return [each for each in chosen if each in expected and _same_league(each, within)]

    def files(self, table: Table, partitions: Sequence[Partition] | None = None) -> dict[Partition, Stamp]:
        """Return the stamp of each partition that has a whole file. By default, look at all that are expected."""
        stamps = {
            each: self.stamp(table, each)
            for each in (self.expected(table) if partitions is None else partitions)
        }
        return {each: stamp for each, stamp in stamps.items() if stamp}

    def inputs(self, step: Step, partition: Partition, also: Sequence[Table] = ()) -> Inputs:
        files = {
            table.name: self.files(table, self.read_by(step, table, partition))
            for table in (*needs(step), *also)
        }
        return Inputs(self.home, partition, files, step.writes[0])

    def outside_version(self, step: Step, partition: Partition) -> str | None:
        """Return a digest of what the step reads outside the lake: `raw/`, settings, imported matrices or the date.

        Looked at once, so that a match which arrives during a build waits for the next.
        """
        if (step, partition) not in self._outside:
            self._outside[step, partition] = self._look_outside(step, partition)
        return self._outside[step, partition]

    def _look_outside(self, step: Step, partition: Partition) -> str | None:
        try:
            if step.volatile:
                inputs = self.inputs(step, partition)
                return rows_version(step, step.run(inputs), inputs.notes)
            return digest(step.depends_on(self.home)) if step.depends_on else None
        except Exception as error:  # The step is then stale, and fails with this error when it runs.
            return digest(explain(error))

    def inputs_version(self) -> str:
        """Return a digest of all that any step reads outside the lake."""
        versions = [self.outside_version(step, each) for step in all_steps() for each in self.due(step)]
        return digest(self.held_version, list(filter(None, versions)))

    def fingerprint(self, step: Step, partition: Partition, outside: str | None) -> str:
        files = self.inputs(step, partition).files
        read = [(name, each, stamp.digest) for name in files for each, stamp in files[name].items()]
        return digest(step_version(step), read, outside, spans_seasons(step) and self.held_version)

    def is_fresh(self, step: Step, partition: Partition) -> bool:
        stamps = [self.stamp(table, partition) for table in step.writes]
        if not all(stamps) or self.failures.get(partition, step.name):
            return False
        wanted = self.fingerprint(step, partition, self.outside_version(step, partition))
        return all(stamp and stamp.fingerprint == wanted for stamp in stamps)

    def stale(self) -> dict[Step, list[Partition]]:
        """List each step's partitions that are missing or behind their own inputs, which Dagster calls unsynced."""
        found = {
            step: [each for each in self.due(step) if not self.is_fresh(step, each)] for step in all_steps()
        }
        return {step: partitions for step, partitions in found.items() if partitions}

    def unused_steps(self) -> set[Step]:
        """Find the steps that have no source here, such as Understat's in a home of events alone."""
        unused: set[Step] = set()
        for step in all_steps():
            fed_by = {writer(table) for table in needs(step) if table.scope is not Scope.HOME}
            lacks_source = step.lists(self.home) is None if step.lists else fed_by <= unused
            # A new home expects events, so that its graph stays the same through its first fetch.
            is_expected = RAW_MATCHES in step.writes and not self.held
            if step.scope is Scope.SEASON and lacks_source and not is_expected:
                unused.add(step)
        return unused

    def is_all_fresh(self) -> bool:
        """Tell whether every file is up to date, stopping at the first that is not."""
        return all(self.is_fresh(step, each) for step in all_steps() for each in self.due(step))

    def notes(self) -> list[str]:
        return [
            f"{partition}: {note}" if partition.league else note
            for step in all_steps()
            for partition, stamp in self.files(step.writes[0]).items()
            for note in stamp.notes
        ]
