"""The sums that a rating's error bar is made from. The rule itself is in `dbt_models/macros/intervals.sql`."""

import polars as pl

from xt_resources.ratings import RATINGS

_COUNTS = {rating.name for rating in RATINGS if rating.is_count}
_KEEPERS_ONLY = {rating.name for rating in RATINGS if rating.is_keepers_only}


def _sums(by_match: pl.DataFrame, name: str) -> pl.DataFrame:
    amount, minutes, total = pl.col(name).fill_null(0).cast(pl.Float64), pl.col("minutes"), pl.col("total")
    players = (
        by_match.group_by("team_id", "player_id", maintain_order=True)
        .agg(
            pl.col("minutes", "team_touches", "all_touches").sum(),
            pl.col("position").mode().min(),
            matches=(minutes > 0).sum(),
            total=amount.sum(),
            minutes_squared=(minutes**2).sum(),
            total_squared=(amount**2).sum(),
            total_by_minutes=(amount * minutes).sum(),
        )
        .filter(minutes > 0, pl.col("position").eq_missing("goalkeeper") | (name not in _KEEPERS_ONLY))
        .with_columns(is_count=name in _COUNTS)
    )
    rate, minutes_squared = total / minutes, pl.col("minutes_squared")
    scatter = pl.col("total_squared") - 2 * rate * pl.col("total_by_minutes") + rate**2 * minutes_squared
    # The share of the variance that shows as scatter around the player's own rate. With one match, none does.
    shown = 1 - minutes_squared / minutes**2

    def variance_per(unit: pl.Expr) -> pl.Expr:
        units = (unit * shown).sum()
        return pl.when(units > 1e-9).then(scatter.sum() / units).otherwise(0).clip(0).over("position")

    is_signed = by_match.select((amount < 0).any()).item()
    return players.with_columns(
        lump=0.0 if is_signed else variance_per(total), noise=variance_per(minutes) if is_signed else 0.0
    )


def rating_sums(by_match: pl.DataFrame) -> pl.DataFrame:
    """A row for each player, team and `*_per90` column of `player_match_ratings` that has values."""
    by_match = by_match.sort("team_id", "player_id", "match_id")
    totals = {
        f"{name}_per90": name
        for name in by_match.columns
        if f"{name}_per90" in by_match.columns and by_match[name].count()
    } | {"possession_adjusted_xt_per90": "xt"}
    return pl.concat(
        _sums(by_match, name).with_columns(metric=pl.lit(metric)) for metric, name in totals.items()
    )
