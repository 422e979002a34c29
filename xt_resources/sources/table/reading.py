"""From the stored matches to the neutral tables."""

from functools import lru_cache

import msgspec
import polars as pl

from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.frames import empty, polars_schema
from xt_resources.ids import number_of
from xt_resources.sources.contract import Reading
from xt_resources.sources.placing import first_day
from xt_resources.sources.table.identity import Identities, TypedSide
from xt_resources.sources.table.match import from_rows
from xt_resources.sources.table.rounds import stated_round
from xt_resources.sources.table.sides import DATE
from xt_resources.sources.table.store import RULES, Stored, stored, stored_rows
from xt_resources.sources.tabular.cells import Cells
from xt_resources.sources.text_ids import numbered
from xt_resources.storage.raw import Raw
from xt_resources.tables.matches import (
    EVENTS,
    FIXTURES,
    LINEUPS,
    REJECTED_MATCHES,
    RESULTS,
    SHOOT_OUTS,
    STATED_ROUNDS,
)
from xt_resources.tables.schema import Table


def _schema(table: Table) -> pl.Schema:
    """With its ids as text."""
    return pl.Schema(
        {name: pl.String() if name.endswith("_id") else kind for name, kind in polars_schema(table).items()}
    )


def _frame(table: Table, match_id: str, rows: msgspec.Raw) -> pl.DataFrame:
    return pl.read_json(bytes(rows), schema=_schema(table)).with_columns(match_id=pl.lit(match_id))


def _by_todays_rules(match: Stored) -> Stored:
    """Read again the rows that an earlier release stored. If they would now be refused, they are flagged instead."""
    if match.rules == RULES:
        return match
    about, rows = match.about, stored_rows(match)
    if (column := rows.find(*DATE)) and about.kickoff:  # Only the rest of its file could settle its date.
        rows = Cells(rows.rows.with_columns(pl.lit(about.kickoff.isoformat(" ")).alias(column)))
    try:
        return from_rows(rows, about.file_name, None)[0]
    except XtError as error:
        flag = f"its table should be corrected and imported again (counting this match's rows alone, {error})"
        return msgspec.structs.replace(
            match, about=msgspec.structs.replace(about, inferred=[*about.inferred, flag])
        )


def _sides(match: Stored) -> tuple[TypedSide, TypedSide]:
    about, listed = match.about, msgspec.json.decode(match.lineups)
    home, away = (
        TypedSide(
            team_id,
            team,
            tuple((each["player_id"], each["player"]) for each in listed if each["team_id"] == team_id),
        )
        for team_id, team in ((about.home_team_id, about.home_team), (about.away_team_id, about.away_team))
    )
    return home, away


@lru_cache(1000)
def _sides_in(raw: Raw, partition: Partition, checksums: tuple[str, ...]) -> list[TypedSide]:
    """Return every side of a league-season. The `checksums` only keep an answer from outliving its files."""
    return [side for _, match in stored(raw, partition) if match for side in _sides(match)]


def _with_settled_ids(
    match: Stored, match_id: str, identities: Identities
) -> tuple[dict[str, str], pl.DataFrame, pl.DataFrame]:
    """Return a match's two team ids, its events and its line-ups, with the ids that hold across all matches."""
    sides = _sides(match)
    teams = {side.team_id: identities.team_id(side) for side in sides}
    players = {before: after for side in sides for before, after in identities.player_ids(side).items()}
    events, lineups = (
        _frame(table, match_id, rows).with_columns(
            pl.col("team_id").replace(teams), pl.col("player_id").replace(players)
        )
        for table, rows in ((EVENTS, match.events), (LINEUPS, match.lineups))
    )
    return dict(zip(("home_team_id", "away_team_id"), teams.values(), strict=True)), events, lineups


def _reused(match: Stored, identities: Identities) -> list[str]:
    """Return a flag for each kind of id that this match shares with other teams or players."""
    sides = _sides(match)
    reused = {
        "team_id": identities.reused_teams & {side.team_id for side in sides},
        "player_id": identities.reused_players & {given for side in sides for given, _ in side.players},
    }
    return [
        f"its {column} {min(ids)[:40]} also goes with another name, so such ids give way to names"
        for column, ids in reused.items()
        if ids
    ]


def read_season(raw: Raw, partition: Partition) -> Reading:
    results, flags, damaged, stated, kicks = [], [], [], [], []
    events, lineups = ([pl.DataFrame(schema=_schema(table))] for table in (EVENTS, LINEUPS))
    identities = Identities(
        side
        for each in raw.partitions()
        for side in _sides_in(raw, each, tuple(raw.checksums(each).values()))
    )
    for number, match in stored(raw, partition):
        if match is None:
            damaged.append((number, "its stored file is damaged; import it again"))
            continue
        match = _by_todays_rules(match)
        about = match.about
        match_id = about.given_id if about.given_id and number_of(about.given_id) == number else str(number)
        kickoff = about.kickoff or first_day(partition.season)
        team_ids, own_events, own_lineups = _with_settled_ids(match, match_id, identities)
        results.append(msgspec.structs.asdict(about) | team_ids | {"match_id": match_id, "kickoff": kickoff})
        flags += [(match_id, flag) for flag in (*about.inferred, *_reused(match, identities))]
        stated.append((match_id, *stated_round(match)))
        kicks += [
            (
                match_id,
                at,
                team_ids["home_team_id" if team == about.home_team_id else "away_team_id"],
                None,
                scored,
            )
            for at, (team, scored) in enumerate(about.kicks)
        ]
        events.append(own_events)
        lineups.append(own_lineups)
    matches = pl.DataFrame(results, _schema(RESULTS))
    # A name may be typed in several ways, and the commonest stands.
    players = pl.concat(lineups).with_columns(pl.col("player").mode().sort().last().over("player_id"))
    named = [matches.select(team_id=f"{side}_team_id", team=f"{side}_team") for side in ("home", "away")]
    teams = dict(pl.concat(named).group_by("team_id").agg(pl.col("team").mode().sort().last()).rows())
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
            shoot_outs=pl.DataFrame(kicks, _schema(SHOOT_OUTS), orient="row"),
            stated_rounds=pl.DataFrame(stated, _schema(STATED_ROUNDS), orient="row"),
            # Their owner coded what they wanted, and the import has checked it.
            partial=matches.select("match_id"),
        )
    )
