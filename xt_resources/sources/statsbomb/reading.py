"""From a competition's stored files to the neutral tables."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import msgspec
import polars as pl

from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.frames import conform, empty, polars_schema
from xt_resources.sources.contract import Reading, rejected_for
from xt_resources.sources.parsed import Frames, MatchParser
from xt_resources.sources.placing import NO_DATE, first_day
from xt_resources.sources.statsbomb.identity import played
from xt_resources.sources.statsbomb.store import (
    EVENTS,
    FRAMES,
    LINEUPS,
    MATCHES,
    StatsBombStore,
    file_name,
    framed_events,
)
from xt_resources.sources.statsbomb.tables import with_pressure
from xt_resources.sql import query
from xt_resources.storage.home import Home
from xt_resources.storage.raw import DamagedRaw, Raw
from xt_resources.tables import matches as tables
from xt_resources.tables.pressure import EVENT_FRAMES, EVENT_PRESSURES

HERE = Path(__file__).parent
# A match is 3 MB of text, so they are parsed a few at a time.
BATCH = 16
_KICK = ("match_id", "team_id", "player_id", pl.col("index").alias("kick_no"))


def _files(
    store: StatsBombStore, partition: Partition, kind: str, ids: Iterable[int], rejected: dict[int, str]
) -> pl.DataFrame:
    contents = {}
    for match_id in ids:
        try:
            if store.raw.holds(partition, file_name(kind, match_id)):
                contents[match_id] = with_pressure(
                    store.raw.read(partition, file_name(kind, match_id))
                ).decode()
        except DamagedRaw as error:
            rejected[match_id] = str(error)
    return pl.DataFrame(
        [list(contents), list(contents.values())], {"match_id": pl.Int64, "content": pl.String}, orient="col"
    )


def _renumbered(loaded: pl.DataFrame) -> pl.DataFrame:
    """An event added by hand may repeat an index. Where events have ids of their own, the file's order then stands."""
    has_repeats = (pl.col("index").is_duplicated().any() & pl.col("id").is_not_null().all()).over("match_id")
    return loaded.filter(~has_repeats | pl.struct("match_id", "id").is_first_distinct()).with_columns(
        index=pl.when(has_repeats)
        .then(pl.int_range(pl.len(), dtype=pl.Int32).over("match_id"))
        .otherwise("index")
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


def _pressures(loaded: pl.DataFrame) -> pl.DataFrame:
    # Only counterpresses are marked, so a match with no mark at all has lost them.
    has_marks = pl.col("counterpress").any().over("match_id")
    pressures = loaded.with_columns(
        is_counterpress=pl.when(has_marks).then(pl.col("counterpress").fill_null(False))
    )
    return pressures.filter(
        pl.col("period") <= 4, pl.col("team_id").is_not_null(), kind="Pressure"
    ).with_columns(
        pressure_no="index",
        duration=pl.when(pl.col("duration").is_finite()).then("duration"),
        x=(pl.col("x") * 105 / 120).clip(0, 105),
        y=((80 - pl.col("y")) * 68 / 80).clip(0, 68),
    )


def _frames(
    store: StatsBombStore, partition: Partition, loaded: pl.DataFrame, remarks: dict[int, str]
) -> Iterator[pl.DataFrame]:
    """Read the frames of these events. A 360 file can be 15 MB of text, so each is parsed alone."""
    held = store.held(partition, FRAMES) & set(loaded["match_id"].unique())
    no_file = pl.DataFrame(schema={"content": pl.String})
    yield query(
        HERE / "frames.sql", loaded=loaded.filter(~pl.col("match_id").is_in(held), kind="Shot"), files=no_file
    )
    for match_id in sorted(held):
        own, files = loaded.filter(match_id=match_id), no_file
        try:
            ids = set(framed_events(content := store.raw.read(partition, file_name(FRAMES, match_id))))
            files = pl.DataFrame({"content": [content.decode()]})
            if strays := len(ids.difference(own["id"])):
                remarks[match_id] = f"{strays:,} of its {len(ids):,} 360 frames match none of its events"
        except XtError as error:
            remarks[match_id] = f"its 360 frames cannot be read ({error})"
        yield query(HERE / "frames.sql", loaded=own, files=files)


def _unlisted(store: StatsBombStore, partition: Partition, ids: Iterable[int]) -> pl.DataFrame:
    """The results of matches that no list has, as far as their events tell."""
    rows = []
    for match_id in ids:
        shown = played(store.copy(partition, EVENTS, match_id) or b"[]")
        match, goals = shown.as_match(match_id), shown.goals or Counter()
        score = {"home_goals": goals[match.home_team_id], "away_goals": goals[match.away_team_id]}
        rows.append(msgspec.structs.asdict(match) | score | {"kickoff": first_day(partition.season)})
    return pl.DataFrame(rows, polars_schema(tables.RESULTS))


def _parse(raw: Raw, partition: Partition, held: list[int]) -> Frames:
    """Read what the matches' own files say, which is all but their results."""
    store, rejected = StatsBombStore(raw), dict[int, str]()
    events, lineups, kicks = [empty(tables.EVENTS)], [empty(tables.LINEUPS)], [empty(tables.SHOOT_OUTS)]
    flags = [pl.DataFrame(schema={"match_id": pl.Int64, "flag": pl.String})]
    pressures, frames, remarks = [empty(EVENT_PRESSURES)], [empty(EVENT_FRAMES)], dict[int, str]()
    for at in range(0, len(held), BATCH):
        ids = held[at : at + BATCH]
        files = _files(store, partition, EVENTS, ids, rejected)
        flags.append(query(HERE / "inferred.sql", files=files))
        loaded = _renumbered(query(HERE / "load_events.sql", files=files))
        names = _files(store, partition, LINEUPS, ids, rejected)
        rejected |= _unreadable(loaded)
        loaded = loaded.filter(~pl.col("match_id").is_in(list(rejected)))
        kicks.append(loaded.filter(period=5, kind="Shot").select(*_KICK, scored=pl.col("outcome") == "Goal"))
        typed = query(HERE / "events.sql", loaded=loaded).with_columns(pl.col("^is_.*$").fill_null(False))
        events.append(conform(tables.EVENTS, typed))
        lineups.append(conform(tables.LINEUPS, query(HERE / "lineups.sql", loaded=loaded, files=names)))
        pressures.append(conform(EVENT_PRESSURES, _pressures(loaded)))
        frames += (conform(EVENT_FRAMES, each) for each in _frames(store, partition, loaded, remarks))

    return Reading(
        results=empty(tables.RESULTS),
        events=pl.concat(events, rechunk=True),
        lineups=pl.concat(lineups),
        rejected_matches=rejected_for(rejected),
        fixtures=empty(tables.FIXTURES),
        flags=pl.concat(flags),
        shoot_outs=pl.concat(kicks, how="diagonal_relaxed"),
        pressures=pl.concat(pressures),
        freeze_frames=pl.concat(frames),
        remarks=pl.DataFrame(
            list(remarks.items()), {"match_id": pl.Int64, "remark": pl.String}, orient="row"
        ),
    ).frames


def read(home: Home, source: str, partition: Partition) -> Reading:
    store = StatsBombStore(home.raw(source))
    content = store.raw.read(partition, MATCHES) if store.raw.holds(partition, MATCHES) else b"[]"
    listed = query(HERE / "matches.sql", {"content": content.decode()})
    held = store.held(partition, EVENTS)
    unlisted = _unlisted(store, partition, sorted(held - set(listed["match_id"])))
    results = pl.concat([listed.select(unlisted.columns), unlisted], how="vertical_relaxed")
    names = [file_name(kind, "{}") for kind in (EVENTS, LINEUPS, FRAMES)]
    parsed = Reading.of(MatchParser(__name__, _parse, names).read(home, source, partition))

    incomplete = results.filter(pl.col("match_id").is_in(held), pl.any_horizontal(pl.all().is_null()))
    rejected = dict.fromkeys(incomplete["match_id"], "its date, teams or score are missing or unreadable")
    rejected |= dict(parsed.rejected_matches.rows())
    sound = parsed.without(set(incomplete["match_id"]))
    return replace(
        sound,
        results=conform(tables.RESULTS, results.filter(pl.col("match_id").is_in(held - rejected.keys()))),
        rejected_matches=rejected_for(rejected),
        fixtures=conform(tables.FIXTURES, listed),
        stated_rounds=conform(tables.STATED_ROUNDS, listed.drop_nulls("match_id")),
        flags=pl.concat([unlisted.select("match_id", flag=pl.lit(NO_DATE)), sound.frames["flags"]]),
    )
