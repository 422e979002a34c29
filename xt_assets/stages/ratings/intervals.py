"""The sums that a rating's error bar is made from. The rule itself is in `dbt_models/macros/intervals.sql`."""

from collections.abc import Mapping

import numpy as np
import polars as pl

from xt_resources.ratings import RATINGS

_COUNTS = [rating.per90 for rating in RATINGS if rating.is_count]
_KEEPERS_ONLY = [rating.per90 for rating in RATINGS if rating.is_keepers_only]
_SPELL = ["team_id", "player_id"]


def _sums(by_match: pl.DataFrame, totals: Mapping[str, str]) -> pl.DataFrame:
    minutes, amounts = pl.col("minutes"), by_match.select(**totals).fill_null(0).cast(pl.Float64)
    players = by_match.group_by(_SPELL, maintain_order=True).agg(
        pl.col("minutes", "team_touches", "all_touches").sum(),
        pl.col("position").mode().min(),
        matches=(minutes > 0).sum(),
        minutes_squared=(minutes**2).sum(),
    )
    starts, amount = by_match.select(pl.struct(_SPELL).is_first_distinct().arg_true()), amounts.to_numpy()
    terms = {
        "total": amount,
        "total_squared": amount**2,
        "total_by_minutes": amount * by_match.select(minutes).to_numpy(),
    }
    metrics = pl.DataFrame({"metric": list(totals), "is_signed": (amount < 0).any(axis=0)})
    return metrics.join(players, how="cross", maintain_order="left_right").with_columns(
        pl.Series(name, np.add.reduceat(each, starts.to_series().to_numpy()).T.ravel())
        for name, each in terms.items()
    )


def rating_sums(by_match: pl.DataFrame) -> pl.DataFrame:
    """A row for each player, team and `*_per90` column of `player_match_ratings` that has values."""
    totals = {
        f"{name}_per90": name
        for name in by_match.columns
        if f"{name}_per90" in by_match.columns and by_match[name].count()
    } | {"possession_adjusted_xt_per90": "xt"}
    metric, minutes, total = pl.col("metric"), pl.col("minutes"), pl.col("total")
    rate, minutes_squared = total / minutes, pl.col("minutes_squared")
    scatter = pl.col("total_squared") - 2 * rate * pl.col("total_by_minutes") + rate**2 * minutes_squared
    # The share of the variance that shows as scatter around the player's own rate. With one match, none does.
    shown = 1 - minutes_squared / minutes**2

    def variance_per(unit: pl.Expr) -> pl.Expr:
        units = (unit * shown).sum().over(metric, "position")
        return pl.when(units > 1e-9).then(scatter.sum().over(metric, "position") / units).otherwise(0).clip(0)

    return (
        _sums(by_match.sort(*_SPELL, "match_id"), totals)
        .filter(minutes > 0, pl.col("position").eq_missing("goalkeeper") | ~metric.is_in(_KEEPERS_ONLY))
        .with_columns(
            is_count=metric.is_in(_COUNTS),
            lump=pl.when("is_signed").then(0.0).otherwise(variance_per(total)),
            noise=pl.when("is_signed").then(variance_per(minutes)).otherwise(0.0),
        )
        .drop("is_signed")
    )
