"""A player's stronger foot, learnt from the kicks whose foot is recorded."""

import polars as pl

# Most providers record the foot only for shots, so a few kicks must do. One foot has to lead by so many.
# Three players in four are right-footed, so it takes more to call someone left-footed.
LEFT_LEAD, RIGHT_LEAD = 2, 1
# It must also have this share of the kicks. With no such foot after so many kicks, the player uses both.
ONE_FOOTED_SHARE, KICKS_FOR_BOTH = 0.55, 40


def learnt_foot(left: pl.Expr, right: pl.Expr) -> pl.Expr:
    """Give `left`, `right` or `both` from the counts of kicks, or null if they do not show."""
    lead, kicks = left.cast(pl.Int64) - right.cast(pl.Int64), left + right
    return (
        pl.when(lead >= LEFT_LEAD, left >= ONE_FOOTED_SHARE * kicks)
        .then(pl.lit("left"))
        .when(-lead >= RIGHT_LEAD, right >= ONE_FOOTED_SHARE * kicks)
        .then(pl.lit("right"))
        .when(kicks >= KICKS_FOR_BOTH)
        .then(pl.lit("both"))
    )
