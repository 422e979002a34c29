"""One clock for a whole match, on which stoppage time does not overlap the next period."""

import polars as pl


def periods(events: pl.DataFrame) -> pl.DataFrame:
    """Each period's `length` in seconds, and the `match_second` at which it `began`."""
    return (
        events.filter(type="period_end")
        .group_by("match_id", "period")
        .agg(length=pl.col("seconds").max())
        .sort("match_id", "period")
        .with_columns(began=(pl.col("length").cum_sum() - pl.col("length")).over("match_id"))
    )


def with_match_second(rows: pl.DataFrame, periods: pl.DataFrame) -> pl.DataFrame:
    return (
        rows.join(periods, on=["match_id", "period"], how="left", maintain_order="left")
        .with_columns(match_second=pl.col("began") + pl.min_horizontal("seconds", "length"))
        .drop("began", "length")
    )
