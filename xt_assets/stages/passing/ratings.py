"""Passes completed beside those expected, by third and overall."""

import polars as pl

from xt_assets.stages.totals import added_up, player_totals
from xt_resources.tables.matches import PITCH_LENGTH
from xt_resources.tables.passing import THIRDS

READS = ("match_id", "action_no", "team_id", "player_id", "type", "success", "start_x", "end_x")
PLAYERS = ("team_id", "team", "player_id", "player", "position")
TEAMS = ("team_id", "team")


def passing_ratings(
    actions: pl.DataFrame, pass_values: pl.DataFrame, players: pl.DataFrame, teams: pl.DataFrame
) -> list[pl.DataFrame]:
    """Players and teams by third, then both overall. Without a model, only the counts are filled."""
    # The odd pass with no recorded start still counts, so that the thirds add up.
    x = pl.coalesce("start_x", "end_x", PITCH_LENGTH / 2)
    passes = (
        actions.filter(type="pass")
        .join(pass_values, on=["match_id", "action_no"], how="left", maintain_order="left")
        .with_columns(
            third=pl.lit(pl.Series(THIRDS)).gather((3 * x // PITCH_LENGTH).clip(0, 2).cast(pl.Int32)),
            passes=1,
            completed=pl.col("success").cast(pl.Int32),
            expected_completed="xpass",
        )
    )

    def rate(rated: pl.DataFrame, by: list[str], *split: str) -> pl.DataFrame:
        sums = added_up(passes, [*by, *split], ["passes", "completed", "expected_completed"])
        over = pl.col("completed") - pl.col("expected_completed")
        return (
            rated.join(sums, on=by, how="inner" if split else "left")
            .with_columns(pl.col("passes", "completed", "expected_completed").fill_null(0))
            .with_columns(pl.when(not passes["xpass"].has_nulls()).then("expected_completed"))
            .with_columns(
                completed_over_expected=over,
                completed_over_expected_per100=pl.when(pl.col("passes") > 0).then(
                    100 * over / pl.col("passes")
                ),
            )
        )

    player, team = ["team_id", "player_id"], ["team_id"]
    return [
        rate(players, player, "third"),
        rate(teams, team, "third"),
        rate(players, player),
        rate(teams, team),
    ]


def pass_surplus(
    actions: pl.DataFrame, pass_values: pl.DataFrame, appearances: pl.DataFrame
) -> tuple[pl.DataFrame, pl.DataFrame] | None:
    """Each player's completed less expected, by match and by season, or None without a model."""
    if pass_values.is_empty():
        return None
    passes = actions.join(pass_values, on=["match_id", "action_no"], maintain_order="left")
    over = pl.col("success").cast(pl.Float64) - pl.col("xpass")
    return player_totals(appearances, passes.select("match_id", "player_id", completed_over_expected=over))
