"""Where a team's threat comes from: flanks, game states, restarts and pairs of players."""

import polars as pl

from xt_assets.stages.ingest.spells import spells_on_pitch
from xt_assets.stages.threat import moves
from xt_assets.stages.threat.matrix import XtMatrix
from xt_assets.stages.threat.values import IS_COMPLETED, is_rated, with_values
from xt_assets.stages.totals import sides
from xt_resources.goals import IS_GOAL, IS_OWN_GOAL
from xt_resources.tables.matches import PITCH_WIDTH

READS = (*moves.COLUMNS, "player_id", "receiver_id", "match_second", "goal_difference")
SIDE = ["match_id", "team_id"]


def _named(sign: pl.Expr, *names: str) -> pl.Expr:
    return sign.replace_strict([1, 0, -1], names, return_dtype=pl.String)


def _game_state(lead: pl.Expr) -> pl.Expr:
    return _named(lead.sign(), "leading", "level", "trailing")


def gains(actions: pl.DataFrame, matrix: XtMatrix) -> pl.DataFrame:
    """Completed moves, with the threat that each added as `xt` or as `cross_xt`, in any phase."""
    # A completed move loses no ball, so there is no need to look ahead for its outcome.
    nowhere = pl.lit(None, pl.Float64)
    kept = (
        moves.with_arrivals(actions)
        .filter(IS_COMPLETED)
        .with_columns(goes_out=False, lost_x=nowhere, lost_y=nowhere)
    )
    completed = with_values(kept, matrix)
    gain, is_cross = pl.col("xt").clip(lower_bound=0).fill_null(0), pl.col("is_cross")
    return (
        completed.with_columns(in_play=moves.in_play(matrix.recipe))
        # A restart's moves are sorted into kinds as if they were open play.
        .with_columns(is_open_play=True, restart=pl.lit(None, pl.String))
        .select(
            *SIDE,
            *("player_id", "receiver_id", "type", "start_y", "goal_difference", "in_play"),
            xt=pl.when(is_rated(matrix)).then(gain).otherwise(0),
            cross_xt=pl.when(is_cross & ~is_rated(matrix)).then(gain).otherwise(0),
        )
    )


def team_threat(gained: pl.DataFrame, matches: pl.DataFrame) -> pl.DataFrame:
    """What one side creates on its left while leading, the other concedes on its right while trailing."""
    to_left = pl.col("start_y").fill_null(PITCH_WIDTH / 2) - PITCH_WIDTH / 2
    split = ["to_left", "lead", "in_play"]
    created = (
        gained.with_columns(
            to_left=to_left.sign().cast(pl.Int32) * (to_left.abs() > PITCH_WIDTH / 6),
            lead=pl.col("goal_difference").sign(),
        )
        .group_by(*SIDE, *split)
        .agg(pl.col("xt", "cross_xt").sum())
    )
    conceded = created.join(sides(matches), on=SIDE).select(
        "match_id",
        -pl.col("to_left", "lead"),
        "in_play",
        pl.col("xt", "cross_xt").name.suffix("_conceded"),
        team_id="opponent_id",
    )
    return (
        created.join(conceded, on=[*SIDE, *split], how="full", coalesce=True)
        .fill_null(0)
        .with_columns(
            flank=_named(pl.col("to_left"), "left", "centre", "right"),
            game_state=_game_state(pl.col("lead")),
            phase=pl.when("in_play").then(pl.lit("open_play")).otherwise(pl.lit("restart")),
        )
    )


def game_states(actions: pl.DataFrame, matches: pl.DataFrame) -> pl.DataFrame:
    """Each team's minutes leading, level and trailing."""
    goals = actions.filter(IS_GOAL).select(
        "match_id", by="team_id", minute=pl.col("match_second") / 60, worth=1 - 2 * IS_OWN_GOAL.cast(pl.Int32)
    )
    kick_offs = matches.select("match_id", minute=0.0, worth=0)
    swing = pl.when(pl.col("by") == pl.col("team_id")).then("worth").otherwise(-pl.col("worth"))
    return (
        pl.concat([kick_offs, goals], how="diagonal_relaxed")
        .join(sides(matches), on="match_id", maintain_order="left")
        .with_columns(
            game_state=_game_state(swing.cum_sum().over(SIDE)),
            minutes=pl.col("minute").shift(-1).over(SIDE).fill_null(pl.col("minutes")) - pl.col("minute"),
        )
        .group_by(*SIDE, "game_state")
        .agg(pl.col("minutes").sum())
    )


def passing_pairs(gained: pl.DataFrame, appearances: pl.DataFrame) -> pl.DataFrame:
    pair = ["team_id", "passer_id", "receiver_id"]
    passers, receivers = (
        spells_on_pitch(appearances).select(*SIDE, "on_second", "off_second", pl.col("player_id").alias(who))
        for who in pair[1:]
    )
    seconds = pl.min_horizontal("^off_second.*$") - pl.max_horizontal("^on_second.*$")
    together = passers.join(receivers, on=SIDE).with_columns(minutes=seconds.clip(lower_bound=0) / 60)
    return (
        gained.filter("in_play", type="pass")
        .rename({"player_id": "passer_id"})
        .group_by(pair)
        .agg(pl.col("xt", "cross_xt").sum(), passes=pl.len())
        .join(together.group_by(pair).agg(pl.col("minutes").sum()), on=pair)
    )


def unreceived(gained: pl.DataFrame, appearances: pl.DataFrame) -> pl.DataFrame:
    """The rated passes that no player is credited with receiving."""
    players = appearances.select("match_id", receiver_id="player_id")
    passes = gained.filter("in_play", type="pass")
    return passes.join(players, on=["match_id", "receiver_id"], how="anti").select(*SIDE, unreceived_xt="xt")
