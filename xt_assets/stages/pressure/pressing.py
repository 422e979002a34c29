"""What came of each pressure."""

import polars as pl

READS = (
    *("match_id", "period", "seconds", "team_id", "type", "success", "in_possession", "goal_difference"),
)
# StatsBomb's own window for a regain.
WON_WITHIN = 5.0


def with_outcomes(pressures: pl.DataFrame, actions: pl.DataFrame) -> pl.DataFrame:
    """Give the rows of `pressures`. The ball is won when the pressing team next acts in possession, if that is soon."""
    half, timed = ["match_id", "period"], actions.sort("seconds", maintain_order=True)
    on_ball = timed.filter("in_possession").select(*half, "team_id", "seconds", won_at="seconds")
    score = timed.select(*half, "seconds", "goal_difference", acting_id="team_id")
    lead = pl.col("goal_difference")
    return (
        pressures.sort("seconds")
        .join_asof(on_ball, on="seconds", by=[*half, "team_id"], strategy="forward", check_sortedness=False)
        .join_asof(score, on="seconds", by=half, check_sortedness=False)
        .with_columns(
            won_ball=(pl.col("won_at") - pl.col("seconds") <= WON_WITHIN).fill_null(False),
            goal_difference=pl.when(pl.col("acting_id") == pl.col("team_id")).then(lead).otherwise(-lead),
        )
    )
