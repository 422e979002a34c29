"""Counts of pressing, of play under pressure and of line breaks, and the matches that record each."""

from typing import NamedTuple

import polars as pl

READS = (
    *("match_id", "action_no", "team_id", "player_id", "type", "success", "is_open_play"),
    *("under_pressure", "receiver_id", "intended_receiver_id"),
)
# Frames usually cover 80% to 95% of open-play passes. With under this share, a match's counts would be far too low.
LEAST_FRAMED = 0.6
_WHO, _ACTION = ("match_id", "team_id", "player_id"), ["match_id", "action_no"]
_IS_PASS = pl.col("type") == "pass"


class RareCounts(NamedTuple):
    rows: pl.DataFrame  # Each has a match, a team, a player and some totals.
    match_ids: pl.Series  # The matches that record those.


def _matches(rows: pl.DataFrame, is_recorded: pl.Expr) -> pl.Series:
    return rows.group_by("match_id").agg(is_recorded=is_recorded).filter("is_recorded")["match_id"]


def pressing(pressures: pl.DataFrame) -> list[RareCounts]:
    return [
        RareCounts(
            pressures.select(*_WHO, pressures=1, pressure_regains="won_ball"), pressures["match_id"].unique()
        ),
        RareCounts(
            pressures.select(*_WHO, counterpressures="is_counterpress"),
            _matches(pressures, pl.col("is_counterpress").any()),
        ),
    ]


def pressed(actions: pl.DataFrame, values: pl.DataFrame) -> list[RareCounts]:
    """`values` has each action's `rated_xt`."""
    own = actions.filter("under_pressure").join(values, on=_ACTION, how="left", maintain_order="left")
    rows = own.select(
        *_WHO,
        pressed_passes=_IS_PASS,
        pressed_passes_completed=_IS_PASS & pl.col("success"),
        pressed_xt="rated_xt",
    )
    return [RareCounts(rows, own["match_id"].unique())]


def line_breaking(actions: pl.DataFrame, lines: pl.DataFrame) -> list[RareCounts]:
    passes = actions.filter(_IS_PASS, "is_open_play").join(
        lines, on=_ACTION, how="left", maintain_order="left"
    )
    framed = _matches(passes, pl.col("is_line_breaking").is_not_null().mean() >= LEAST_FRAMED)
    received = passes.with_columns(player_id=pl.coalesce("intended_receiver_id", "receiver_id")).select(
        *_WHO, line_breaks_received="is_line_breaking", received_between_lines="is_between_lines"
    )
    made = passes.select(*_WHO, "opponents_taken_out", line_breaking_passes="is_line_breaking")
    return [RareCounts(made, framed), RareCounts(received, framed)]
