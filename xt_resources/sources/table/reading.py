"""From the stored matches to the neutral tables."""

from collections.abc import Mapping
from typing import NamedTuple

import msgspec
import polars as pl

from xt_resources.competitions import Partition
from xt_resources.frames import empty
from xt_resources.ids import number_of
from xt_resources.sources.contract import Reading, rejected_for
from xt_resources.sources.parsed import Frames, MatchParser
from xt_resources.sources.placing import first_day
from xt_resources.sources.table.rereading import by_todays_rules
from xt_resources.sources.table.rounds import stated_round
from xt_resources.sources.table.settled import SettledIds, settled_ids
from xt_resources.sources.table.store import MatchDetails, stored
from xt_resources.sources.text_ids import numbered, with_text_ids
from xt_resources.storage.home import Home
from xt_resources.storage.raw import Raw
from xt_resources.tables.matches import (
    EVENTS,
    FIXTURES,
    LINEUPS,
    RESULTS,
    SHOOT_OUTS,
    STATED_ROUNDS,
)


class _Heading(NamedTuple):
    """What a match says besides its events and line-ups."""

    about: MatchDetails
    stated_round: tuple[str | None, str | None, str | None]


def _parse(raw: Raw, partition: Partition, ids: list[int]) -> Frames:
    """Give the matches' events and line-ups with the ids that each gave. A damaged file has a null heading."""
    schemas = {"events": with_text_ids(EVENTS), "lineups": with_text_ids(LINEUPS)}
    frames = {
        name: [pl.DataFrame(schema=schema | {"match_id": pl.Int64})] for name, schema in schemas.items()
    }
    headings = []
    for number, match in stored(raw, partition, ids):
        match = match and by_todays_rules(match)
        headings.append((number, match and msgspec.json.encode(_Heading(match.about, stated_round(match)))))
        for name, schema in schemas.items() if match else ():
            rows = pl.read_json(bytes(getattr(match, name)), schema=schema)
            frames[name].append(rows.with_columns(match_id=pl.lit(number, pl.Int64)))
    return {
        "headings": pl.DataFrame(headings, {"match_id": pl.Int64, "heading": pl.Binary}, orient="row"),
        **{name: pl.concat(parts, rechunk=True) for name, parts in frames.items()},
    }


def _with_ids(
    rows: pl.DataFrame, settled: Mapping[int, SettledIds], match_ids: Mapping[int, str]
) -> pl.DataFrame:
    """Give the rows the ids of teams and players that hold across all matches, and their matches' own."""
    for column, kind in (("team_id", "teams"), ("player_id", "players")):
        changes = pl.DataFrame(
            [
                (number, before, after)
                for number, ids in settled.items()
                for before, after in getattr(ids, kind).items()
                if before != after
            ],
            {"match_id": pl.Int64, column: pl.String, "settled": pl.String},
            orient="row",
        )
        rows = rows.join(changes, on=["match_id", column], how="left", maintain_order="left")
        rows = rows.with_columns(pl.coalesce("settled", column).alias(column)).drop("settled")
    return rows.with_columns(pl.col("match_id").replace_strict(match_ids, return_dtype=pl.String))


def read_season(home: Home, source: str, partition: Partition) -> Reading:
    parsed = MatchParser(__name__, _parse).read(home, source, partition)
    settled = settled_ids(home, source, partition)
    results, flags, damaged, stated, kicks, match_ids = [], [], [], [], [], {}
    for number, heading in parsed["headings"].rows():
        if heading is None:
            damaged.append(number)
            continue
        about, in_round = msgspec.json.decode(heading, type=_Heading)
        is_given = about.given_id and number_of(about.given_id) == number
        match_id = match_ids[number] = str(about.given_id if is_given else number)
        home_id, away_id = settled[number].teams.values()
        kickoff = about.kickoff or first_day(partition.season)
        results.append(
            msgspec.structs.asdict(about)
            | {"match_id": match_id, "kickoff": kickoff, "home_team_id": home_id, "away_team_id": away_id}
        )
        flags += [(match_id, flag) for flag in (*about.inferred, *settled[number].flags)]
        stated.append((match_id, *in_round))
        kicks += [
            (match_id, at, home_id if team == about.home_team_id else away_id, None, scored)
            for at, (team, scored) in enumerate(about.kicks)
        ]
    events, lineups = (_with_ids(parsed[name], settled, match_ids) for name in ("events", "lineups"))
    matches = pl.DataFrame(results, with_text_ids(RESULTS))
    # A name may be typed in several ways, and the commonest stands.
    players = lineups.with_columns(pl.col("player").mode().sort().last().over("player_id"))
    named = [matches.select(team_id=f"{side}_team_id", team=f"{side}_team") for side in ("home", "away")]
    teams = dict(pl.concat(named).group_by("team_id").agg(pl.col("team").mode().sort().last()).rows())
    return numbered(
        Reading(
            matches.with_columns(
                pl.col(f"{side}_team_id").replace(teams).alias(f"{side}_team") for side in ("home", "away")
            ),
            events.with_columns(pl.col("^is_.*$").fill_null(False)),
            players,
            rejected_for(dict.fromkeys(damaged, "its stored file is damaged; import it again")),
            empty(FIXTURES),
            flags=pl.DataFrame(flags, {"match_id": pl.String, "flag": pl.String}, orient="row"),
            shoot_outs=pl.DataFrame(kicks, with_text_ids(SHOOT_OUTS), orient="row"),
            stated_rounds=pl.DataFrame(stated, with_text_ids(STATED_ROUNDS), orient="row"),
            # Their owner coded what they wanted, and the import has checked it.
            partial=matches.select("match_id"),
        )
    )
