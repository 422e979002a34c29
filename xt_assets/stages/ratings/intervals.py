"""Error bars for per-90 ratings, from resampling the season's matches."""

import numpy as np
import polars as pl

from xt_assets.stages.threat.fitting import resample

RESAMPLES = 399
FEWEST_MATCHES = 3
UNSEEN = 0.5


def _tail(matches: np.ndarray) -> np.ndarray:
    """A plain 5% tail is too short with few matches, so it is widened as Student's t is (Hesterberg, 2015)."""
    from scipy.special import ndtr, stdtrit

    n = np.maximum(matches, 2)
    return ndtr(-np.sqrt(n / (n - 1)) * stdtrit(n - 1, 0.95))


def _unseen(by_match: pl.DataFrame, total: str) -> np.ndarray:
    """For each spell, a share of one big match by a player of that position.

    Most totals come in rare lumps, and a player who has had none gives the resamples none to draw. As Jeffreys'
    interval does for a count, the upper end allows for one that has not been seen.
    """
    value = pl.col(total).fill_null(0)
    lump = ((value**2).sum() / value.sum()).over("position").fill_nan(0) * (value.min() >= 0)
    by_spell = by_match.with_columns(lump=lump).group_by("team_id", "player_id", maintain_order=True)
    return UNSEEN * by_spell.agg(pl.col("lump").mean())["lump"].to_numpy()[:, None]


def _quantile(resampled: np.ndarray, share: np.ndarray) -> np.ndarray:
    ordered = np.sort(np.where(np.isfinite(resampled), resampled, np.nan), axis=1)
    drawn = np.isfinite(ordered).sum(axis=1)  # A resample without the player sorts last.
    return ordered[np.arange(len(ordered)), np.clip((share * (drawn + 1)).round().astype(int), 1, drawn) - 1]


def rating_intervals(by_match: pl.DataFrame, seed: str) -> pl.DataFrame:
    """A row for each player, team and `*_per90` column of `player_match_ratings` that has values."""
    from scipy.sparse import csr_array

    by_match = by_match.sort("team_id", "player_id", "match_id")
    spells = by_match.group_by("team_id", "player_id", maintain_order=True).agg(pl.len())
    played = spells["len"].to_numpy()
    match_ids, match = np.unique(by_match["match_id"].to_numpy(), return_inverse=True)
    # The first column is the season as it was played.
    weights = np.column_stack([np.ones(len(match_ids)), resample(len(match_ids), seed, RESAMPLES)])
    first_rows, tail = np.append(0, played.cumsum()), _tail(played)

    def total(column: str) -> np.ndarray:
        values = by_match[column].fill_null(0).to_numpy().astype(float)
        return csr_array((values, match, first_rows), shape=(len(spells), len(match_ids))) @ weights

    def interval(metric: str, name: str, per: np.ndarray) -> pl.DataFrame:
        amount = total(name)
        value = amount[:, 0] / per[:, 0]
        low = np.minimum(value, _quantile((amount / per)[:, 1:], tail))
        high = np.maximum(value, _quantile(((amount + _unseen(by_match, name)) / per)[:, 1:], 1 - tail))
        low, high = (np.where(played >= FEWEST_MATCHES, end, np.nan) for end in (low, high))
        return spells.select("team_id", "player_id", metric=pl.lit(metric), value=value, low=low, high=high)

    with np.errstate(divide="ignore", invalid="ignore"):
        nineties = total("minutes") / 90
        totals = [
            name
            for name in by_match.columns
            if f"{name}_per90" in by_match.columns and by_match[name].count()
        ]
        rows = [interval(f"{name}_per90", name, nineties) for name in totals]
        rows.append(
            interval(
                "possession_adjusted_xt_per90", "xt", nineties * total("team_touches") / total("all_touches")
            )
        )
    return pl.concat(rows).filter(pl.col("value").is_finite()).fill_nan(None)
