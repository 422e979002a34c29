"""Places on the pitch, and how fast anything can get between them."""

import polars as pl

from xt_resources.tables.matches import PITCH_LENGTH, PITCH_WIDTH

FASTEST_RUN = 9.0  # Metres a second.

Point = tuple[pl.Expr, pl.Expr]


def point(name: str) -> Point:
    return pl.col(f"{name}_x"), pl.col(f"{name}_y")


def metres(one: Point, other: Point) -> pl.Expr:
    return ((one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2).sqrt()


def turned(at: Point, where: pl.Expr | bool = True) -> Point:
    """The same place as the other team sees it."""
    x, y = at
    return pl.when(where).then(PITCH_LENGTH - x).otherwise(x), pl.when(where).then(PITCH_WIDTH - y).otherwise(
        y
    )


def is_in_box(at: Point) -> pl.Expr:
    """In the penalty area that the team attacks."""
    return (at[0] >= PITCH_LENGTH - 16.5) & ((at[1] - PITCH_WIDTH / 2).abs() <= 20.16)


def placed(name: str, at: Point, where: pl.Expr | bool = True) -> list[pl.Expr]:
    """The columns of that point, which is unknown except `where`."""
    return [pl.when(where).then(along).alias(f"{name}_{axis}") for axis, along in zip("xy", at, strict=True)]


def is_too_fast(distance: pl.Expr, seconds: pl.Expr) -> pl.Expr:
    """Faster than anyone runs, allowing for a clock that is a second out. That is no excuse for a long sprint."""
    return (distance > FASTEST_RUN * (seconds.clip(0) + 1)) | ((distance > 25) & (distance > 12 * seconds))


def with_keepers(events: pl.DataFrame, players: pl.DataFrame) -> pl.DataFrame:
    keepers = players.filter(position="goalkeeper")["player_id"].unique().to_list()
    return events.with_columns(by_keeper=pl.col("player_id").is_in(keepers).fill_null(False))
