"""A player's age."""

import polars as pl

SPELL = ["team_id", "player_id"]


def ages(appearances: pl.DataFrame, matches: pl.DataFrame) -> pl.DataFrame:
    """At each player's last match. A listed age dates from when the match was saved, so it is never too low."""

    def as_number(column: str) -> pl.Expr:
        day = pl.col(column).dt
        return 10_000 * day.year() + 100 * day.month().cast(pl.Int32) + day.day()

    exact = (as_number("kickoff") - as_number("birth_date")) // 10_000
    return (
        appearances.join(matches.select("match_id", "kickoff"), on="match_id")
        .with_columns(age=pl.coalesce(exact, "listed_age"), is_age_exact=exact.is_not_null())
        .drop_nulls("age")
        .sort("kickoff", "match_id")
        .unique(SPELL, keep="last")
        .select(*SPELL, "age", "is_age_exact")
    )
