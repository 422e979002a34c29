"""The state of each league-season, read without changing anything."""

from typing import NamedTuple

import polars as pl

from xt_assets.orchestration.publishing.contents import is_published
from xt_assets.orchestration.state.fetching import league_seasons
from xt_assets.orchestration.state.freshness import Freshness
from xt_resources.competitions import Partition
from xt_resources.frames import empty
from xt_resources.sources.contract import sources_in_use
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
    """Return a line for each league-season, and notes on the whole home. Counts are as of the last build."""
    lake = Freshness(home)
    failures = {partition: list(tasks.values()) for partition, tasks in lake.failures.all().items()}
    stale = lake.stale()
    behind = {each for partitions in stale.values() for each in partitions if each.season}
    unpublished = not stale and not is_published(lake)

    def last_built(table: Table, partition: Partition) -> pl.DataFrame:
        return home.lake.read(table, partition) if lake.stamp(table, partition) else empty(table)

    def state(partition: Partition) -> str:
        if partition in failures:
            return "failed"
        if partition not in lake.seasons:
            return "not fetched"
        # A model that is behind holds up every season, but those that have changed are the ones to name.
        if partition in behind or (stale and not behind):
            return "stale"
        return "not published" if unpublished else "up to date"

    training = last_built(TRAINING_SET, Partition()).filter("is_pooled").select("league", "season").rows()
    training = training or last_built(CONTEXG_TRAINING_SET, Partition()).select("league", "season").rows()
    lines = []
    for partition in sorted({*league_seasons(home), *(each for each in failures if each.season)}):
        counts = pl.concat(last_built(table, partition) for table in (HOLDINGS, UNDERSTAT_HOLDINGS)).select(
            "matches_held", "matches_expected", "matches_rejected"
        )
        held, expected, rejected = counts.row(0) if counts.height else (None, None, None)
        reasons = [
            f"match {id_} is rejected: {why}." for id_, why in last_built(REJECTED_MATCHES, partition).rows()
        ]
        sources = ", ".join(name for name, seasons in lake.held.items() if partition in seasons)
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
    elsewhere = (why for partition, whys in failures.items() if not partition.season for why in whys)
    notes = [f"The last build failed. {why}" for why in elsewhere] + lake.notes()
    notes += [
        f"An old database with your own tables or changes is saved in {old}"
        for old in Versions(home).saved_databases()
    ]
    credits = (
        credit
        for source in sources_in_use(home)
        for credit in [source.credit_for(home, each) for each in home.raw(source.name).partitions()]
        or [source.credit]
    )
    return lines, notes + list(dict.fromkeys(credits))
