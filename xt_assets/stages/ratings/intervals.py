"""The sums that a rating's error bar is made from. The rule itself is in `dbt_models/macros/intervals.sql`."""

from collections.abc import Mapping

import numpy as np
import polars as pl

from xt_resources.ratings import RATINGS, SHARES, SKIPPING, Rating

_COUNTS = [rating.per90 for rating in RATINGS if rating.is_count]
_KEEPERS_ONLY = [rating.per90 for rating in RATINGS if rating.is_keepers_only]
# Minutes. Without a floor, one filmed cameo would put a regular at the top.
_ENOUGH_RECORDED = 270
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


def _recording(by_match: pl.DataFrame, total: str) -> pl.DataFrame:
    """Keep the matches that record a total, of the players with enough of those to be ranked beside the others."""
    minutes, is_recorded = pl.col("minutes"), pl.col(total).is_not_null()
    enough = pl.min_horizontal(minutes.sum().over(_SPELL) / 2, _ENOUGH_RECORDED)
    return by_match.filter(is_recorded, (minutes * is_recorded).sum().over(_SPELL) >= enough)


def _attempts(by_match: pl.DataFrame, share: Rating) -> pl.DataFrame:
    """Add up each player's attempts, and find how much more than a coin's tosses the position's matches vary."""
    won, tried = pl.col(share.successes), pl.col(share.attempts)
    own = (won.sum() / tried.sum()).over(_SPELL)
    players = (
        by_match.select(*_SPELL, "position", won, tried)
        .with_columns(
            scatter=(won - own * tried) ** 2,
            by_chance=own * (1 - own) * tried * (1 - tried / tried.sum().over(_SPELL)),
        )
        .group_by(_SPELL, maintain_order=True)
        .agg(
            pl.col("position").mode().min(),
            pl.col("scatter", "by_chance").fill_nan(0).sum(),
            attempts=tried.sum(),
        )
    )
    scatter, by_chance = (pl.col(name).sum().over("position") + 1 for name in ("scatter", "by_chance"))
    return players.select(
        *_SPELL,
        "attempts",
        metric=pl.lit(share.name),
        min_attempts=share.min_attempts,
        dispersion=(scatter / by_chance).clip(1).round(9),
    )


def rating_sums(by_match: pl.DataFrame) -> pl.DataFrame:
    """A row for each player, team and share or `*_per90` column of `player_match_ratings` that has values."""
    totals = {
        f"{name}_per90": name
        for name in by_match.columns
        if f"{name}_per90" in by_match.columns and by_match[name].count()
    } | {"possession_adjusted_xt_per90": "xt"}
    shares = [each for each in SHARES if each.name in by_match.columns and by_match[each.name].count()]
    by_match = by_match.sort(*_SPELL, "match_id")
    totals |= {each.name: each.successes for each in shares}
    skipping = {metric: name for metric, name in totals.items() if name in SKIPPING}
    sums = pl.concat(
        [
            _sums(by_match, {metric: name for metric, name in totals.items() if metric not in skipping}),
            *(
                _sums(rows, {metric: name})
                for metric, name in skipping.items()
                if len(rows := _recording(by_match, name))
            ),
        ]
    )
    if shares:
        attempts = pl.concat(_attempts(by_match, each) for each in shares)
        sums = sums.join(attempts, on=[*_SPELL, "metric"], how="left", maintain_order="left")
    else:
        sums = sums.with_columns(attempts=pl.lit(None, pl.Float64), min_attempts=0, dispersion=None)
    metric, minutes, total = pl.col("metric"), pl.col("minutes"), pl.col("total")
    rate, minutes_squared = total / minutes, pl.col("minutes_squared")
    scatter = pl.col("total_squared") - 2 * rate * pl.col("total_by_minutes") + rate**2 * minutes_squared
    # The share of the variance that shows as scatter around the player's own rate. With one match, none does.
    shown = 1 - minutes_squared / minutes**2

    def variance_per(unit: pl.Expr) -> pl.Expr:
        units = (unit * shown).sum().over(metric, "position")
        return pl.when(units > 1e-9).then(scatter.sum().over(metric, "position") / units).otherwise(0).clip(0)

    return (
        sums.filter(minutes > 0, pl.col("position").eq_missing("goalkeeper") | ~metric.is_in(_KEEPERS_ONLY))
        .with_columns(
            is_count=metric.is_in(_COUNTS),
            lump=pl.when("is_signed").then(0.0).otherwise(pl.coalesce("dispersion", variance_per(total))),
            min_attempts=pl.col("min_attempts").fill_null(0),
            noise=pl.when("is_signed").then(variance_per(minutes)).otherwise(0.0),
        )
        .drop("is_signed", "dispersion")
    )
