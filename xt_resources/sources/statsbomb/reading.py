"""From a competition's stored files to the neutral tables."""

from collections.abc import Iterable
from pathlib import Path

import polars as pl

from xt_resources.competitions import Partition
from xt_resources.frames import conform, empty
from xt_resources.sources.contract import Reading
from xt_resources.sources.statsbomb.store import EVENTS, LINEUPS, MATCHES, Store, file_name
from xt_resources.sql import query
from xt_resources.storage.raw import DamagedRaw
from xt_resources.tables import matches as tables

HERE = Path(__file__).parent
# A match is 3 MB of text, so they are parsed a few at a time.
BATCH = 16


def _files(
    store: Store, partition: Partition, kind: str, ids: Iterable[int], rejected: dict[int, str]
) -> pl.DataFrame:
    contents = {}
    for match_id in ids:
        try:
            if store.raw.holds(partition, file_name(kind, match_id)):
                contents[match_id] = store.raw.read(partition, file_name(kind, match_id)).decode()
        except DamagedRaw as error:
            rejected[match_id] = str(error)
    return pl.DataFrame(
        [list(contents), list(contents.values())], {"match_id": pl.Int64, "content": pl.String}, orient="col"
    )


def _unreadable(loaded: pl.DataFrame) -> dict[int, str]:
    is_broken = (
        pl.any_horizontal(pl.col("index", "period", "seconds", "kind").is_null())
        | ~pl.col("index").is_between(0, 1_000_000)
        | ~pl.all_horizontal(pl.col("^(to_|shot_)?[xyz]$", "recorded_xg").is_finite().fill_null(True))
    )
    reason = "an event has no readable number, period, time, type or place"
    repeated = loaded.filter(~pl.col("index").is_first_distinct().over("match_id"))
    return {
        **dict.fromkeys(repeated["match_id"], "two events share an index"),
        **dict.fromkeys(loaded.filter(is_broken)["match_id"], reason),
    }


def read(store: Store, partition: Partition) -> Reading:
    content = store.raw.read(partition, MATCHES) if store.raw.holds(partition, MATCHES) else b"[]"
    listed = query(HERE / "matches.sql", {"content": content.decode()})
    held = sorted(store.held(partition, EVENTS))
    rejected = dict.fromkeys(set(held) - set(listed["match_id"]), "it is not on its competition's list")
    incomplete = listed.filter(pl.col("match_id").is_in(held), pl.any_horizontal(pl.all().is_null()))
    rejected |= dict.fromkeys(incomplete["match_id"], "its date, teams or score are missing or unreadable")

    events, lineups = [empty(tables.EVENTS)], [empty(tables.LINEUPS)]
    for at in range(0, len(held), BATCH):
        ids = held[at : at + BATCH]
        loaded = query(HERE / "load_events.sql", files=_files(store, partition, EVENTS, ids, rejected))
        names = _files(store, partition, LINEUPS, ids, rejected)
        rejected |= _unreadable(loaded)
        loaded = loaded.filter(~pl.col("match_id").is_in(list(rejected)))
        typed = query(HERE / "events.sql", loaded=loaded).with_columns(pl.col("^is_.*$").fill_null(False))
        events.append(conform(tables.EVENTS, typed))
        lineups.append(conform(tables.LINEUPS, query(HERE / "lineups.sql", loaded=loaded, files=names)))

    return Reading(
        results=conform(tables.RESULTS, listed.filter(pl.col("match_id").is_in(list({*held} - {*rejected})))),
        events=pl.concat(events, rechunk=True),
        lineups=pl.concat(lineups),
        rejected_matches=conform(
            tables.REJECTED_MATCHES,
            pl.DataFrame({"match_id": list(rejected), "reason": list(rejected.values())}),
        ),
        fixtures=conform(tables.FIXTURES, listed),
    )
