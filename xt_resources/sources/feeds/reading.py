"""From a league-season's converted matches to the neutral tables."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any

import msgspec
import polars as pl

from xt_resources.competitions import Partition
from xt_resources.errors import XtError
from xt_resources.frames import empty
from xt_resources.sources.contract import Reading, rejected_for
from xt_resources.sources.feeds import documents
from xt_resources.sources.feeds.converting import Converted
from xt_resources.sources.feeds.documents import Document
from xt_resources.sources.feeds.feed import Feed, FeedPlayer, Row
from xt_resources.sources.feeds.store import CONVERTED, ORIGINALS, FeedStore
from xt_resources.sources.parsed import Frames, MatchParser
from xt_resources.sources.placing import NO_DATE, UNKNOWN, first_day
from xt_resources.sources.tabular.flags import NO_HOME_SIDE
from xt_resources.sources.text_ids import numbered, with_text_ids
from xt_resources.sql import query
from xt_resources.storage.home import Home
from xt_resources.storage.raw import Raw
from xt_resources.tables import matches as tables
from xt_resources.tables.schema import Table

# A whole match has 600 or more.
FEWEST_PASSES = 100

_Counted = tuple[str, str, str]  # A match, a team, and `goals` or `own_goals`.


def _frame(table: Table, rows: Iterable[dict[str, Any]]) -> pl.DataFrame:
    return pl.DataFrame(list(rows), with_text_ids(table))


def _tidy(frame: pl.DataFrame) -> pl.DataFrame:
    """A name is one name, however its accents and spaces were saved."""
    names = pl.col("^(home_team|away_team|player|full_name)$")
    return frame.with_columns(
        names.str.normalize("NFC").str.replace_all(r"[\s\p{Cc}]+", " ").str.strip_chars()
    )


def frame_of(rows: dict[str, bytes]) -> pl.DataFrame:
    """`rows` has each match's list of `Row` as JSON, by the match's id."""
    declared = with_text_ids(tables.EVENTS)
    schema = {name: declared.get(name, pl.Boolean) for name in Row.__struct_fields__}
    return pl.concat(
        pl.read_json(BytesIO(content), schema=schema)
        .with_row_index("event_no")
        .with_columns(match_id=pl.lit(key))
        for key, content in rows.items()
    )


def events_of(converted: pl.DataFrame) -> pl.DataFrame:
    marks = pl.col("^is_.*$").exclude("is_unassisted")
    events = query(
        Path(__file__).with_name("play.sql"), converted=converted.with_columns(marks.fill_null(False))
    )
    return events.select(
        (pl.col(name) if name in events.columns else pl.lit(None)).cast(kind).alias(name)
        for name, kind in with_text_ids(tables.EVENTS).items()
    )


def _names(lists: list[tuple[Feed, Document]]) -> tuple[dict[str, str], dict[str, FeedPlayer]]:
    teams: dict[str, str] = {}
    players: dict[str, FeedPlayer] = {}
    for feed, document in lists:
        more_teams, more_players = feed.names(document)
        teams |= more_teams
        players |= more_players
    return teams, players


def _stated_rounds(lists: list[tuple[Feed, Document]], matches: list[Converted]) -> Iterable[dict[str, Any]]:
    listed: dict[str, str] = {}
    for feed, document in lists:
        listed |= feed.rounds(document)
    for match in matches:
        about = match.about
        number = about.round or listed.get(match.key)
        yield {"match_id": match.key, "stage": about.stage, "round": number, "group_name": about.group_name}


def _names_in(matches: list[Converted]) -> tuple[dict[str, str], dict[str, FeedPlayer]]:
    """Return the teams and players that these matches name, for a match whose own files do not."""
    teams = {team: name for match in matches for team, name in match.teams.items() if name}
    listed = (
        player for match in matches for player in msgspec.json.decode(match.players, type=list[FeedPlayer])
    )
    return teams, {player.player_id: player for player in listed if player.player}


def _with_sides(match: Converted, matches: list[Converted], names: dict[str, str]) -> Converted:
    """Work out which id is the home team's from the season's other matches, where a file has only its name."""
    if NO_HOME_SIDE not in match.flags or not (sides := match.about.sides):
        return match

    def may_be(team: str, name: str) -> bool:
        own = (each.about.sides for each in matches if team in each.teams)
        return names[team] == name if team in names else all(name in each for each in own if each)

    ids = list(match.teams)
    fitting = [order for order in (ids, ids[::-1]) if all(map(may_be, order, sides))]
    if len(fitting) != 1:
        return match
    flags = [flag for flag in match.flags if flag != NO_HOME_SIDE]
    return msgspec.structs.replace(match, teams=dict(zip(fitting[0], sides, strict=True)), flags=flags)


def _result(
    match: Converted, partition: Partition, counts: Counter[_Counted], names: dict[str, str]
) -> dict[str, Any]:
    about, (home, away) = match.about, match.teams
    result: dict[str, Any] = {"match_id": match.key, "kickoff": about.kickoff or first_day(partition.season)}
    for at, (side, team, other) in enumerate((("home", home, away), ("away", away, home))):
        scored = counts[match.key, team, "goals"] + counts[match.key, other, "own_goals"]
        result |= {
            f"{side}_team_id": team,
            f"{side}_team": match.teams[team] or names.get(team) or f"Team {team}",
            f"{side}_goals": about.score[at] if about.score and NO_HOME_SIDE not in match.flags else scored,
        }
    return result


def _lineups(
    match: Converted, partition: Partition, names: dict[str, FeedPlayer], elsewhere: dict[str, FeedPlayer]
) -> Iterable[dict[str, Any]]:
    for player in msgspec.json.decode(match.players, type=list[FeedPlayer]):
        named = names.get(player.player_id) or (
            player if player.player else elsewhere.get(player.player_id, player)
        )
        yield msgspec.structs.asdict(player) | {
            "match_id": match.key,
            "player": named.player or f"Player {player.player_id}",
            **{name: getattr(named, name) for name in ("full_name", "foot", "height", "nationality")},
            # With no season there is no telling an age.
            "birth_date": None if partition.season == UNKNOWN.season else named.birth_date,
        }


def _flags(match: Converted, passes: int) -> list[str]:
    few = f"it has only {passes} passes, so most of it is missing"
    return [*match.flags, *[NO_DATE] * (not match.about.kickoff), *[few] * (passes < FEWEST_PASSES)]


def _parse(matches: Mapping[int, Converted], rejected: Mapping[int, str]) -> Frames:
    """Give what each match says on its own. Its heading is its conversion, without the rows."""
    converted = frame_of(
        {str(number): bytes(match.rows) for number, match in matches.items()} or {"0": b"[]"}
    )
    headings = [
        (number, match.key, msgspec.json.encode(msgspec.structs.replace(match, rows=msgspec.Raw(b"[]"))))
        for number, match in matches.items()
    ]
    frames = {
        "headings": pl.DataFrame(
            headings, {"match_id": pl.Int64, "key": pl.String, "heading": pl.Binary}, orient="row"
        ),
        "events": events_of(converted),
        "shoot_outs": converted.filter(period=5, type="shot").select(
            "match_id",
            "team_id",
            "player_id",
            kick_no="event_no",
            scored=pl.col("shot_result").eq_missing("goal"),
        ),
        "rejected": rejected_for(rejected),
    }
    return {name: frame.cast({"match_id": pl.Int64}) for name, frame in frames.items()}


def _parse_stored(feed: Feed, raw: Raw, partition: Partition, ids: list[int]) -> Frames:
    matches, rejected = {}, {}
    for match_id in ids:
        try:
            matches[match_id] = FeedStore(raw, feed).converted(partition, match_id)
        except XtError as error:
            rejected[match_id] = str(error)
    return _parse(matches, rejected)


def read(
    home: Home, source: str, feed: Feed, partition: Partition, left_out: Collection[int] = ()
) -> Reading:
    store = FeedStore(home.raw(source), feed)
    names = [f"{{}}.{kind}" for kind in (*ORIGINALS, CONVERTED)]
    parser = MatchParser(__name__, partial(_parse_stored, feed), names, store.converter())
    parsed = parser.read(home, source, partition, left_out)
    return _together(parsed, partition, [(feed, documents.parse(each)) for each in store.list_contents()])


def reading_of(matches: list[Converted], partition: Partition) -> Reading:
    """Make the neutral tables of converted matches that are in no home."""
    return _together(_parse(dict(enumerate(matches)), {}), partition, [])


def _counts(events: pl.DataFrame) -> Counter[_Counted]:
    kind = pl.col("type")
    counts = events.group_by("match_id", "team_id").agg(
        goals=(pl.col("shot_result") == "goal").sum(), own_goals=(kind == "own_goal").sum()
    )
    return Counter({row[:3]: row[3] for row in counts.unpivot(index=["match_id", "team_id"]).rows()})


def _together(parsed: Frames, partition: Partition, lists: list[tuple[Feed, Document]]) -> Reading:
    """Settle the names, sides and rounds, from the feed's lists and from the season's other matches."""
    headings = parsed["headings"]
    matches = [msgspec.json.decode(each, type=Converted) for each in headings["heading"]]
    key = pl.col("match_id").replace_strict(headings["match_id"], headings["key"], return_dtype=pl.String)
    events, kicks = (parsed[name].with_columns(key) for name in ("events", "shoot_outs"))
    (teams, players), (teams_elsewhere, elsewhere) = _names(lists), _names_in(matches)
    matches = [_with_sides(match, matches, teams_elsewhere) for match in matches]
    teams, counts = teams_elsewhere | teams, _counts(events)
    passes = dict(events.group_by("match_id").agg(passes=(pl.col("type") == "pass").sum()).rows())
    reading = Reading(
        results=_frame(tables.RESULTS, (_result(match, partition, counts, teams) for match in matches)),
        events=events,
        lineups=_frame(
            tables.LINEUPS,
            (row for match in matches for row in _lineups(match, partition, players, elsewhere)),
        ),
        rejected_matches=parsed["rejected"],
        fixtures=empty(tables.FIXTURES),
        stated_rounds=_frame(tables.STATED_ROUNDS, _stated_rounds(lists, matches)),
        flags=pl.DataFrame(
            [(match.key, flag) for match in matches for flag in _flags(match, passes.get(match.key, 0))],
            {"match_id": pl.String, "flag": pl.String},
            orient="row",
        ),
        shoot_outs=kicks,
    )
    return numbered(replace(reading, results=_tidy(reading.results), lineups=_tidy(reading.lineups)))
