"""Mending duels that Wyscout lists twice, once at each end of the pitch.

In some matches a duel's second player has the first one's coordinates, though they face the other way, and each
gets a nameless opponent to match. Left so, the ball would cross the pitch and come back in no time.
"""

import polars as pl

code, team, seconds = pl.col("code"), pl.col("team_id"), pl.col("seconds")
IS_DUEL = code.is_between(10, 13)
NEAR_ROWS = (-3, -2, -1, 1, 2, 3)


def _is_same_moment(step: int) -> pl.Expr:
    return IS_DUEL & IS_DUEL.shift(step) & ((seconds - seconds.shift(step)).abs() < 0.1)


def with_duels_mended(events: pl.DataFrame) -> pl.DataFrame:
    """Takes events in order. Of a duel's two places, the one nearer to the play around it is kept."""
    # Seen by one of the teams, from the centre spot, so that the mirror image of a place is its negative.
    facing = pl.when(team == team.min().over("match_id")).then(1).otherwise(-1)
    is_placed = (pl.col("x") != pl.col("y")) | ~pl.col("x").is_in([0, 100])
    along, across = pl.col("along"), pl.col("across")
    has_image = pl.any_horizontal(
        _is_same_moment(step) & (along.shift(step) == -along) & (across.shift(step) == -across)
        for step in NEAR_ROWS
    )
    is_repeat = pl.col("player_id").is_null() & pl.any_horizontal(
        _is_same_moment(step) & (team.shift(step) == team) & pl.col("player_id").shift(step).is_not_null()
        for step in NEAR_ROWS
    )

    def from_play(sign: int) -> pl.Expr:
        x, y = (pl.when(~IS_DUEL).then(each) for each in (along, across))
        # The ball may have come a long way to a duel, but it seldom goes far from one.
        return pl.sum_horizontal(
            weight * ((sign * along - near_x) ** 2 + (sign * across - near_y) ** 2).sqrt().fill_null(0)
            for weight, near_x, near_y in (
                (1, x.forward_fill(), y.forward_fill()),
                (2, x.backward_fill(), y.backward_fill()),
            )
        )

    is_wrong = pl.col("is_wrong")
    # A move's end is the next event's place.
    ends_wrong = is_wrong.shift(-1) & ((pl.col("to_x") - 50) * facing * 1.05 == along.shift(-1))
    return (
        events.lazy()
        .with_columns(
            along=pl.when(is_placed).then((pl.col("x") - 50) * facing * 1.05),
            across=pl.when(is_placed).then((pl.col("y") - 50) * facing * 0.68),
        )
        .with_columns(is_twice=has_image.fill_null(False))
        .with_columns(is_wrong=pl.col("is_twice") & (from_play(-1) < from_play(1)))
        .with_columns(
            *(pl.when(is_wrong).then(100 - pl.col(name)).otherwise(name).alias(name) for name in ("x", "y")),
            *(
                pl.when(ends_wrong).then(100 - pl.col(name)).otherwise(name).alias(name)
                for name in ("to_x", "to_y")
            ),
        )
        .filter(~(pl.col("is_twice") & is_repeat.fill_null(False)))
        .select(events.columns)
        .collect(engine="in-memory")  # Streaming leaves it in many pieces, which slows all that follows.
    )
