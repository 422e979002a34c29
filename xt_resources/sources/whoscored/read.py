"""From stored `matchCentreData` to the neutral tables."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

import polars as pl
import pyarrow as pa

from xt_resources.competitions import Partition
from xt_resources.frames import empty
from xt_resources.sources.contract import Reading, rejected_for
from xt_resources.sources.parsed import Frames, MatchParser
from xt_resources.sources.placing import first_day
from xt_resources.sources.whoscored.stored import file_name
from xt_resources.sql import connect, query
from xt_resources.storage.home import Home
from xt_resources.storage.raw import DamagedRaw, Raw
from xt_resources.tables.matches import FIXTURES

_HERE = Path(__file__).parent
_FILES = pa.schema({"match_id": pa.int64(), "content": pa.large_string()})


def _as_batch(match_id: int, content: bytes) -> pa.RecordBatch:
    """By way of Polars. Given a list, Arrow would spend half a second importing pandas."""
    row = pl.DataFrame([pl.Series("match_id", [match_id]), pl.Series("content", [content]).cast(pl.String)])
    return row.to_arrow().to_batches()[0]


def read_matches(files: Iterable[tuple[int, bytes]]) -> Reading:
    """Each file is a match id and its `matchCentreData` as UTF-8 JSON."""
    # DuckDB parses a whole batch at once, and a single match stays in the processor's cache.
    batches = (_as_batch(match_id, content) for match_id, content in files)
    with connect(files=pa.RecordBatchReader.from_batches(_FILES, batches)) as connection:

        def run(name: str) -> pl.DataFrame:
            return connection.sql((_HERE / f"{name}.sql").read_text(encoding="utf-8")).pl()

        connection.execute((_HERE / "load.sql").read_text(encoding="utf-8"))
        results, events, lineups, rejected = map(run, ("results", "events", "lineups", "rejected"))
        flags, kicks = run("inferred"), run("shoot_outs")
        return Reading(results, events, lineups, rejected, empty(FIXTURES), flags, shoot_outs=kicks)


def _rejecting(reading: Reading, reasons: Mapping[int, str]) -> Reading:
    return replace(reading, rejected_matches=pl.concat([reading.rejected_matches, rejected_for(reasons)]))


def _parse(raw: Raw, partition: Partition, match_ids: list[int]) -> Frames:
    damaged = {}

    def files() -> Iterator[tuple[int, bytes]]:
        for match_id in match_ids:
            try:
                yield match_id, raw.read(partition, file_name(match_id))
            except DamagedRaw as error:
                damaged[match_id] = str(error)

    return _rejecting(read_matches(files()), damaged).frames


def read_season(home: Home, source: str, partition: Partition, left_out: Mapping[int, str]) -> Reading:
    """`left_out` has the reasons for matches that are not to be read."""
    parsed = MatchParser(__name__, _parse).read(home, source, partition, left_out)
    return _rejecting(Reading.of(parsed), left_out)


def with_gaps_filled(reading: Reading, partition: Partition) -> Reading:
    """The names that a table lacks come from the season's other matches, and its date from the fixtures."""
    if reading.flags is None or reading.flags.is_empty():
        return reading
    frames = {name: getattr(reading, name) for name in ("results", "fixtures", "flags")}
    results = query(_HERE / "gaps.sql", {"first_day": first_day(partition.season)}, **frames)
    name, number = pl.col("player"), pl.col("player_id")
    is_nameless = name == number.cast(pl.String)
    known = pl.coalesce(name.filter(~is_nameless).first().over("player_id"), pl.format("Player {}", number))
    lineups = reading.lineups.with_columns(player=pl.when(is_nameless).then(known).otherwise(name))
    return replace(reading, results=results, lineups=lineups)
