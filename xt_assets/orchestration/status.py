"""The state of each league-season, read without changing anything."""

from typing import NamedTuple

import polars as pl

from xt_assets.orchestration.build import Build
from xt_assets.orchestration.failures import Failures
from xt_assets.orchestration.graph import all_steps
from xt_assets.orchestration.loading import is_published
from xt_assets.orchestration.session import Session
from xt_resources.competitions import Partition
from xt_resources.frames import empty
from xt_resources.sources.contract import sources_in_use
from xt_resources.storage.files import children
from xt_resources.storage.home import Home
from xt_resources.storage.versions import Versions
from xt_resources.tables.contexg import CONTEXG_TRAINING_SET
from xt_resources.tables.matches import HOLDINGS, REJECTED_MATCHES, TRAINING_SET
from xt_resources.tables.schema import Table
from xt_resources.tables.understat import UNDERSTAT_HOLDINGS


class Line(NamedTuple):
    league: str
    season: str
    source: str
    held: int | None
    expected: int | None
    rejected: int | None
    training: bool
    state: str
    problems: list[str]


def home_status(home: Home) -> tuple[list[Line], list[str]]:
    """The lines, and what there is to say about the home as a whole. Counts are as of the last build."""
    build, failures = Build(home), Failures(home).all()
    stale = build.stale()
    behind = {each for partitions in stale.values() for each in partitions if each.season}
    # While the training set is in doubt everything is, yet only what has changed itself is worth naming.
    changed = {each for step in all_steps() if step.lists or step.reads_raw for each in stale.get(step, ())}
    unpublished = not stale and not is_published(build)

    def last_built(table: Table, partition: Partition) -> pl.DataFrame:
        return home.lake.read(table, partition) if home.lake.stamp(table, partition) else empty(table)

    def state(partition: Partition) -> str:
        if partition in failures:
            return "failed"
        if partition not in build.seasons:
            return "not fetched"
        if partition in (changed or behind) or (stale and not behind):
            return "stale"
        return "not published" if unpublished else "up to date"

    training = last_built(TRAINING_SET, Partition()).filter("is_pooled").select("league", "season").rows()
    training = training or last_built(CONTEXG_TRAINING_SET, Partition()).select("league", "season").rows()
    lines = []
    for partition in sorted({*Session(home).seasons(), *failures} - {Partition()}):
        counts = pl.concat(last_built(table, partition) for table in (HOLDINGS, UNDERSTAT_HOLDINGS)).select(
            "matches_held", "matches_expected", "matches_rejected"
        )
        held, expected, rejected = counts.row(0) if counts.height else (None, None, None)
        reasons = [
            f"match {id_} is rejected: {why}." for id_, why in last_built(REJECTED_MATCHES, partition).rows()
        ]
        sources = ", ".join(name for name, seasons in build.held.items() if partition in seasons)
        problems = failures.get(partition, []) + reasons
        lines.append(
            Line(
                *partition,
                sources,
                held,
                expected,
                rejected,
                partition in training,
                state(partition),
                problems,
            )
        )
    notes = [f"The last build failed. {why}" for why in failures.get(Partition(), ())] + build.notes()
    notes += [
        f"An old database with your own tables is saved in {old}" for old in children(Versions(home).saved)
    ]
    return lines, notes + [source.credit for source in sources_in_use(home)]
