"""The ids of each match's teams and players, settled across all the league-seasons that a home holds."""

from functools import lru_cache
from typing import NamedTuple

import msgspec
import polars as pl

from xt_resources.code_version import digest
from xt_resources.competitions import Partition
from xt_resources.sources.parsed import Frames, MatchParser
from xt_resources.sources.table.identity import Identities, TypedSide
from xt_resources.sources.table.rereading import by_todays_rules
from xt_resources.sources.table.store import Stored, stored
from xt_resources.storage.home import Home
from xt_resources.storage.raw import Raw

_Sides = tuple[TypedSide, TypedSide]


class SettledIds(NamedTuple):
    """For each id that a match gave, the one that holds across all matches. The home team is first."""

    teams: dict[str, str]
    players: dict[str, str]
    flags: list[str]


def _sides(match: Stored) -> _Sides:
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


def _parse(raw: Raw, partition: Partition, ids: list[int]) -> Frames:
    """Give each match's sides as they were stored, and as they are read today."""
    rows = [
        (number, msgspec.msgpack.encode((_sides(match), _sides(by_todays_rules(match)))))
        for number, match in stored(raw, partition, ids)
        if match
    ]
    return {"sides": pl.DataFrame(rows, {"match_id": pl.Int64, "sides": pl.Binary}, orient="row")}


def _sides_in(home: Home, source: str, partition: Partition) -> dict[int, tuple[_Sides, _Sides]]:
    parsed = MatchParser(__name__, _parse, keeps_every_season=True).read(home, source, partition)
    decode = msgspec.msgpack.Decoder(tuple[_Sides, _Sides]).decode
    return {number: decode(sides) for number, sides in parsed["sides"].rows()}


def _settled(sides: _Sides, identities: Identities) -> SettledIds:
    reused = {
        "team_id": identities.reused_teams & {side.team_id for side in sides},
        "player_id": identities.reused_players & {given for side in sides for given, _ in side.players},
    }
    return SettledIds(
        {side.team_id: identities.team_id(side) for side in sides},
        {before: after for side in sides for before, after in identities.player_ids(side).items()},
        [
            f"its {column} {min(ids)[:40]} also goes with another name, so such ids give way to names"
            for column, ids in reused.items()
            if ids
        ],
    )


@lru_cache(1)
def _all_settled(home: Home, source: str, version: str) -> dict[Partition, dict[int, SettledIds]]:
    """The `version` only keeps an answer from outliving the files."""
    held = {each: _sides_in(home, source, each) for each in home.raw(source).partitions()}
    identities = Identities(
        side for matches in held.values() for as_stored, _ in matches.values() for side in as_stored
    )
    return {
        partition: {number: _settled(today, identities) for number, (_, today) in matches.items()}
        for partition, matches in held.items()
    }


def settled_ids(home: Home, source: str, partition: Partition) -> dict[int, SettledIds]:
    """Give the settled ids of each match of a league-season, by the id that it is stored under."""
    raw = home.raw(source)
    version = digest([(each, raw.checksums(each)) for each in raw.partitions()])
    return _all_settled(home, source, version).get(partition, {})
