"""From datasets that a user has already loaded with kloppy to the neutral tables."""

import warnings
from collections.abc import Sequence

from xt_resources.competitions import Partition
from xt_resources.sources.contract import Reading
from xt_resources.sources.feeds import mapping
from xt_resources.sources.feeds.converting import Converted, as_converted
from xt_resources.sources.feeds.feed import FeedFile, Row, as_published
from xt_resources.sources.feeds.reading import reading_of


def provider_of(dataset: mapping.Dataset) -> str:
    return str(dataset.metadata.provider.name).lower().replace("statsperform", "opta")


def _converted(dataset: mapping.Dataset, number: int) -> Converted:
    about = dataset.metadata
    with as_published("a kloppy dataset"), warnings.catch_warnings(action="ignore"):
        as_recorded = dataset.transform(
            to_coordinate_system=provider_of(dataset), to_orientation="ACTION_EXECUTING_TEAM"
        )
        played = mapping.played(as_recorded)
        play = [row for row in played.rows if row.type != "period_end"]
        # kloppy has no event for the whistle, so a period ends with its last event.
        ends = {row.period: row.seconds for row in played.rows}
        whistles = [Row(period, seconds, type="period_end", success=True) for period, seconds in ends.items()]
        played.rows = sorted([*play, *whistles], key=lambda row: row.period)
        kickoff = about.date.replace(tzinfo=None) if about.date else None
        return as_converted(
            played, [FeedFile("events", "dataset", key=str(about.game_id or number), kickoff=kickoff)]
        )


def read_datasets(datasets: Sequence[mapping.Dataset], partition: Partition) -> Reading:
    return reading_of([_converted(each, number) for number, each in enumerate(datasets, 1)], partition)
