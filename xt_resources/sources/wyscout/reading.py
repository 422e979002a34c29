"""From a competition's stored files to the neutral tables."""

from contextlib import suppress
from pathlib import Path

import duckdb
import polars as pl

from xt_resources.competitions import Partition
from xt_resources.files import scratch_folder
from xt_resources.frames import conform, empty
from xt_resources.sources.contract import Reading
from xt_resources.sources.feeds.converting import LONGEST_PERIOD
from xt_resources.sources.wyscout import names
from xt_resources.sources.wyscout.files import EVENTS, MATCHES, PLAYERS, SHORTEST_HALF, TEAMS
from xt_resources.sources.wyscout.play import KINDS, ROOM, with_surroundings
from xt_resources.sql import query
from xt_resources.storage.raw import DamagedRaw, Raw
from xt_resources.tables import matches as tables
from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH

HERE = Path(__file__).parent
SHOOT_OUT = 5


def _load(sql: str, raw: Raw, partition: Partition, name: str) -> pl.DataFrame:
    is_held = raw.holds(partition, name)
    # DuckDB unpacks as it reads, which spares memory, but it needs a file on this machine.
    with scratch_folder() as folder, suppress(duckdb.IOException, duckdb.InvalidInputException):
        Path(folder, name).write_bytes(raw.path(partition, name).read_bytes() if is_held else b"")
        rows = query(HERE / sql, {"file": str(Path(folder, name))})
        # No empty file is ever stored, but one cut off in its first block reads as empty.
        if len(rows) or not is_held:
            return rows
    raise DamagedRaw(f"The stored {name} of {partition} is damaged. Import it again.")


def _listed(sides: pl.DataFrame, teams: dict[int, str | None]) -> pl.DataFrame:
    """A row for each match on the list."""
    columns = []
    for venue in ("home", "away"):
        here = pl.col("venue") == venue
        team = pl.col("team_id").replace_strict(teams, default=None, return_dtype=pl.String)
        label = pl.col(f"{venue}_label").map_elements(names.unescape, pl.String)
        columns += [
            pl.col("team_id").filter(here).first().alias(f"{venue}_team_id"),
            pl.coalesce(team, label, pl.format("Team {}", "team_id"))
            .filter(here)
            .first()
            .alias(f"{venue}_team"),
            pl.col("goals").filter(here).first().alias(f"{venue}_goals"),
        ]
    return sides.group_by("match_id").agg(
        pl.col("kickoff", "round", "group_name").first(),
        pl.col("is_played").first().fill_null(False),
        *columns,
        has_lineups=(pl.col("starters").list.len().fill_null(0) > 0).all(),
    )


def _faults(events: pl.DataFrame, listed: pl.DataFrame) -> pl.DataFrame:
    period, seconds, code, team = pl.col("period"), pl.col("seconds"), pl.col("code"), pl.col("team_id")
    held = (
        events.lazy()
        .with_columns(
            is_unreadable=(period.is_null() | team.is_null() | code.is_null())
            | ~seconds.is_between(-1, LONGEST_PERIOD).fill_null(False),
            unknown=pl.when(~code.is_in(list(KINDS))).then(code),
            first_half=pl.when(period == 1).then(seconds).otherwise(0),
            second_half=pl.when(period == 2).then(seconds).otherwise(0),
        )
        .group_by("match_id")
        .agg(
            pl.max("is_unreadable", "unknown", "first_half", "second_half"),
            one=team.min(),
            other=team.max(),
        )
        .collect()
    )
    sides = ("home_team_id", "away_team_id")
    reason = (
        pl.when(pl.col("is_played").is_null())
        .then(pl.lit("it is not in the matches file; import that file too"))
        .when(pl.any_horizontal(pl.col(tables.RESULTS.names).is_null()) | ~pl.col("has_lineups"))
        .then(pl.lit("its date, teams, score or line-ups are missing or unreadable"))
        .when("is_unreadable")
        .then(pl.lit("an event has no readable period, time, team or type"))
        .when(pl.col("unknown").is_not_null())
        .then(pl.format("it has the unknown event type {}", "unknown"))
        .when((pl.col("one") != pl.min_horizontal(sides)) | (pl.col("other") != pl.max_horizontal(sides)))
        .then(pl.lit("its events are not those of its two teams"))
        .when(pl.min_horizontal("first_half", "second_half") < SHORTEST_HALF)
        .then(pl.lit("its events do not cover both halves"))
    )
    return held.join(listed, on="match_id", how="left").select("match_id", reason=reason)


def _implied(events: pl.DataFrame, sides: pl.DataFrame) -> list[pl.DataFrame]:
    """Interceptions and fouls won, each just before the event that Wyscout folds it into."""
    when = ("match_id", "period", "seconds", pl.col("place") - 1)
    interceptions = events.filter("starts_with_interception").select(
        *when, "team_id", "player_id", "start_x", "start_y", type=pl.lit("interception")
    )
    fouls_won = (
        events.drop_nulls("fouled_player_id")
        .join(sides.select("match_id", opponent_id="team_id"), on="match_id")
        .filter(pl.col("team_id") != pl.col("opponent_id"))
        .select(
            *when,
            team_id="opponent_id",
            player_id="fouled_player_id",
            start_x=PITCH_LENGTH - pl.col("start_x"),
            start_y=PITCH_WIDTH - pl.col("start_y"),
            type=pl.lit("foul_won"),
        )
    )
    return [interceptions, fouls_won]


def _changes(play: pl.DataFrame, sides: pl.DataFrame, players: pl.DataFrame) -> pl.DataFrame:
    time = pl.col("period") * 10_000 + pl.col("seconds")
    # A card can be shown to a player who has already left the pitch.
    on_pitch = pl.when(~pl.col("code").is_between(22, 26)).then(time)
    changes = query(
        HERE / "changes.sql",
        sides=sides,
        keepers=players.filter(position="goalkeeper").select("player_id"),
        period_spans=play.group_by("match_id", "period").agg(last_second=pl.max("seconds")),
        player_spans=play.lazy()
        .with_columns(time=on_pitch, red_card_time=pl.when("is_red_card").then(time))
        .group_by("match_id", "team_id", "player_id")
        .agg(
            pl.min("red_card_time"),
            first_time=pl.min("time"),
            last_time=pl.max("time"),
            third_last_time=pl.when(pl.count("time") >= 3).then(pl.col("time").top_k(3).min()),
        )
        .drop_nulls("player_id")
        .collect(),
    )
    played, changed = (
        each.select(pl.col("match_id") * 50_000 + time).to_series() for each in (play, changes)
    )
    return changes.with_columns(
        place=ROOM * played.search_sorted(changed, "right").cast(pl.Int64) - ROOM // 2
    )


def _events(loaded: pl.DataFrame, sides: pl.DataFrame, players: pl.DataFrame) -> pl.DataFrame:
    play = with_surroundings(loaded)
    events = query(HERE / "events.sql", play=play)
    bookings = play.filter("is_yellow_card").select(
        "match_id", "period", "seconds", "place", "team_id", "player_id", type=pl.lit("booking")
    )
    added = pl.concat(
        [events.clear(), *_implied(events, sides), bookings, _changes(play, sides, players)],
        how="diagonal_relaxed",
    )
    added = added.with_columns(pl.col("^is_.*$").fill_null(False), pl.col("success").fill_null(True)).cast(
        events.schema
    )
    del play
    row, match = pl.int_range(pl.len(), dtype=pl.Int32), pl.col("match_id")
    return (
        pl.concat([events, added])
        .drop("starts_with_interception", "fouled_player_id")
        .sort("place", maintain_order=True)
        .with_columns(
            event_no=row - pl.when(match.ne_missing(match.shift())).then(row).forward_fill(),
            recorded_xg=pl.lit(None, pl.Float64),
        )
        .drop("place")
    )


def _lineups(sides: pl.DataFrame, players: pl.DataFrame) -> pl.DataFrame:
    named = pl.concat(
        sides.select("match_id", "team_id", player_id=column, started=column == "starters")
        .explode("player_id")
        .with_columns(pl.col("player_id").struct.field("playerId").alias("player_id"))
        for column in ("starters", "bench")
    )
    return (
        named.filter(pl.col("player_id") > 0)
        .unique(["match_id", "player_id"], keep="first")
        .join(players, on="player_id", how="left")
        .with_columns(
            pl.col("player").fill_null(pl.format("Player {}", "player_id")), side=None, listed_age=None
        )
    )


def read(raw: Raw, partition: Partition) -> Reading:
    def stored(name: str) -> bytes:
        return raw.read(partition, name) if raw.holds(partition, name) else b"[]"

    loaded = _load("load_events.sql", raw, partition, EVENTS).drop_nulls("match_id")
    sides = _load("load_matches.sql", raw, partition, MATCHES).unique(["match_id", "venue"], keep="first")
    listed = _listed(sides, names.teams(stored(TEAMS)))
    faults = _faults(loaded, listed)
    is_sound = pl.col("match_id").is_in(faults.filter(pl.col("reason").is_null())["match_id"].implode())
    kicks = loaded.filter(pl.col("code").is_in([33, 35, 100]), period=SHOOT_OUT)
    loaded, sides = loaded.filter(is_sound & (pl.col("period") != SHOOT_OUT)), sides.filter(is_sound)
    players = names.players(stored(PLAYERS))
    return Reading(
        results=conform(tables.RESULTS, listed.filter(is_sound)),
        events=empty(tables.EVENTS) if loaded.is_empty() else _events(loaded, sides, players),
        lineups=conform(tables.LINEUPS, _lineups(sides, players)),
        rejected_matches=conform(tables.REJECTED_MATCHES, faults.drop_nulls("reason")),
        fixtures=conform(tables.FIXTURES, listed),
        stated_rounds=conform(tables.STATED_ROUNDS, listed.with_columns(stage=None)),
        shoot_outs=kicks.select("match_id", "team_id", "player_id", kick_no="seconds", scored="is_goal"),
    )
