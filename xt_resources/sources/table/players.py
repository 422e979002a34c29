"""Line-ups and substitutions, from the rows that state them and otherwise from who acts."""

import re
from difflib import SequenceMatcher

import polars as pl

from xt_resources.errors import XtError
from xt_resources.sources.table import words
from xt_resources.sources.table.events import id_of_name
from xt_resources.sources.tabular import flags
from xt_resources.sources.tabular.lineups import ELEVEN, lineup, positions
from xt_resources.sources.tabular.sheets import ROW
from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH

TYPE, PLAYER = pl.col("type"), pl.col("player")
_CHANGES = {"substitution_on": "on", "substitution_off": "off"}


def with_players(events: pl.DataFrame) -> pl.DataFrame:
    """Adds the rows that a `replacement` or a red card for a foul stands for. A name is known within its team."""
    events = events.with_row_index("at")
    arrivals = events.filter(TYPE == "substitution_off", pl.col("replacement").is_not_null()).with_columns(
        type=pl.lit("substitution_on"), player=None, player_name="replacement", place=None
    )
    cards = events.filter(pl.col("outcome") == "red_card", TYPE != "dismissal").with_columns(
        type=pl.lit("dismissal")
    )
    events = pl.concat([events, arrivals, cards], how="vertical_relaxed").sort("at", maintain_order=True)
    named = (
        events.group_by("team", "player_name")
        .agg(PLAYER.drop_nulls().first())
        .drop_nulls(["team", "player_name"])
    )
    ids = [given or id_of_name(team, name) for team, name, given in named.rows()]
    named = named.select("team", "player_name", by_name=pl.Series(ids, dtype=pl.String))
    events = events.join(named, on=["team", "player_name"], how="left", maintain_order="left")
    return events.with_columns(player=pl.coalesce("player", "by_name")).drop("at", "by_name")


def _unrecorded(changes: list[tuple[str, str, str, float]], began: dict[int, float]) -> pl.DataFrame:
    rows = [
        (team, player, kind, period, second - began[period])
        for team, leaving, arriving, second in changes
        for period in [max(each for each in began if began[each] <= second)]
        for kind, player in (("substitution_off", leaving), ("substitution_on", arriving))
    ]
    columns = {
        "team": pl.String,
        "player": pl.String,
        "type": pl.String,
        "period": pl.Int64,
        "seconds": pl.Float64,
    }
    return pl.DataFrame(rows, columns, orient="row").with_columns(success=True)


def _places(events: pl.DataFrame, inferred: list[str]) -> pl.DataFrame:
    by_play = positions(
        events.select(
            "team",
            "player",
            x=pl.col("start_x") * 100 / PITCH_LENGTH,
            y=pl.col("start_y") * 100 / PITCH_WIDTH,
            in_goal=TYPE.is_in(["save", "claim"]) | pl.col("restart").eq_missing("goal_kick"),
            is_restart=pl.col("restart").is_not_null(),
        )
    )
    stated = events.group_by("team", "player").agg(
        pl.col("player_name").drop_nulls().first(), pl.col("place").drop_nulls().first().str.split(",")
    )
    players, place = by_play.join(stated, on=["team", "player"], maintain_order="left"), pl.col("place")
    inferred += [flags.POSITIONS] * players.select(
        (place.is_null() & pl.col("position").is_not_null()).any()
    ).item()
    return players.select(
        team_id="team",
        player_id="player",
        player=pl.coalesce("player_name", pl.format("Player {}", "player")),
        position=pl.coalesce(place.list.first(), "position"),
        side=pl.when(place.is_null()).then("side").otherwise(place.list.get(1, null_on_oob=True)),
    )


def likely_slips(events: pl.DataFrame) -> list[str]:
    """A name mistyped in a row or two would make another player, and cost a team-mate minutes."""
    counts = events.drop_nulls("player_name").group_by("team", "player", maintain_order=True)
    names = counts.agg(pl.first("player_name"), pl.first(ROW), pl.len()).rows()
    return [
        f"row {row} has {name!r}, who counts as another player than {other!r}"
        for team, _, name, row, rows in names[:100]
        for other_team, _, other, _, other_rows in names[:100]
        if team == other_team
        and rows <= 2 < other_rows
        and re.findall(r"\d+", name) == re.findall(r"\d+", other)
        and SequenceMatcher(None, name.lower(), other.lower()).ratio() >= 0.8
    ]


def read_lineups(events: pl.DataFrame, inferred: list[str]) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The line-ups, and the substitutions that there must have been beside those among the events."""
    lengths = events.group_by("period").agg(pl.col("length").first()).sort("period")
    began = dict(lengths.select("period", pl.col("length").cum_sum() - pl.col("length")).rows())
    # Cards go to the bench too.
    acts = events.filter(PLAYER.is_not_null(), ~TYPE.is_in([words.OTHER, "dismissal"]))
    second = pl.col("period").replace_strict(began, return_dtype=pl.Float64) + pl.col("seconds")
    starters, changes = [], []
    for (team,), own in acts.group_by("team", maintain_order=True):
        listed = own.filter(TYPE == words.STARTER).unique("player", keep="first", maintain_order=True)
        if len(named := listed["player"]) > ELEVEN:
            raise XtError(
                f"row {listed[ROW][ELEVEN]} makes a twelfth starter. A substitute needs no such row"
            )
        seen = own.filter(TYPE != words.STARTER).select(
            "player", second, TYPE.replace_strict(_CHANGES, default="")
        )
        found = lineup(seen.rows(), named)
        starters += found.starters
        changes += [(team, *change) for change in found.unrecorded]
        inferred += [flags.LINEUPS] * (len(found.starters) > len(named))
    inferred += [flags.SUBSTITUTIONS] * bool(changes)
    players = _places(acts, inferred).with_columns(started=pl.col("player_id").is_in(starters))
    return players, _unrecorded(changes, began)
