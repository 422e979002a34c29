"""From the stored matches to the neutral tables."""

import msgspec
import polars as pl

from xt_resources.competitions import Partition
from xt_resources.frames import empty, polars_schema
from xt_resources.ids import number_of
from xt_resources.sources.contract import Reading
from xt_resources.sources.placing import first_day
from xt_resources.sources.table.rounds import stated_round
from xt_resources.sources.table.store import stored
from xt_resources.sources.text_ids import numbered
from xt_resources.storage.raw import Raw
from xt_resources.tables.matches import EVENTS, FIXTURES, LINEUPS, REJECTED_MATCHES, RESULTS, STATED_ROUNDS
from xt_resources.tables.schema import Table


def _schema(table: Table) -> pl.Schema:
    """With its ids as text."""
    return pl.Schema(
        {name: pl.String() if name.endswith("_id") else kind for name, kind in polars_schema(table).items()}
    )


def _frame(table: Table, match_id: str, rows: msgspec.Raw) -> pl.DataFrame:
    return pl.read_json(bytes(rows), schema=_schema(table)).with_columns(match_id=pl.lit(match_id))


def read_season(raw: Raw, partition: Partition) -> Reading:
    results, flags, damaged, stated = [], [], [], []
    events, lineups = ([pl.DataFrame(schema=_schema(table))] for table in (EVENTS, LINEUPS))
    for number, match in stored(raw, partition):
        if match is None:
            damaged.append((number, "its stored file is damaged; import it again"))
            continue
        about = match.about
        match_id = about.given_id if about.given_id and number_of(about.given_id) == number else str(number)
        kickoff = about.kickoff or first_day(partition.season)
        results.append(msgspec.structs.asdict(about) | {"match_id": match_id, "kickoff": kickoff})
        flags += [(match_id, flag) for flag in about.inferred]
        stated.append((match_id, *stated_round(match)))
        events.append(_frame(EVENTS, match_id, match.events))
        lineups.append(_frame(LINEUPS, match_id, match.lineups))
    matches = pl.DataFrame(results, _schema(RESULTS))
    # A name may be typed in several ways, and the commonest stands.
    players = pl.concat(lineups).with_columns(pl.col("player").mode().sort().last().over("player_id"))
    sides = [matches.select(team_id=f"{side}_team_id", team=f"{side}_team") for side in ("home", "away")]
    teams = dict(pl.concat(sides).group_by("team_id").agg(pl.col("team").mode().sort().last()).rows())
    return numbered(
        Reading(
            matches.with_columns(
                pl.col(f"{side}_team_id").replace(teams).alias(f"{side}_team") for side in ("home", "away")
            ),
            pl.concat(events, rechunk=True).with_columns(pl.col("^is_.*$").fill_null(False)),
            players,
            pl.DataFrame(damaged, polars_schema(REJECTED_MATCHES), orient="row"),
            empty(FIXTURES),
            flags=pl.DataFrame(flags, {"match_id": pl.String, "flag": pl.String}, orient="row"),
            stated_rounds=pl.DataFrame(stated, _schema(STATED_ROUNDS), orient="row"),
            # Their owner coded what they wanted, and the import has checked it.
            partial=matches.select("match_id"),
        )
    )
