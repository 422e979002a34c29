"""Error bars for per-90 ratings, from resampling the season's matches."""

import numpy as np
import polars as pl

from xt_assets.threat.fitting import resample

RESAMPLES = 399
FEWEST_MATCHES = 3


def _tail(matches: np.ndarray) -> np.ndarray:
    """A plain 5% tail is too short with few matches, so it is widened as Student's t is (Hesterberg, 2015)."""
    from scipy.special import ndtr, stdtrit

    n = np.maximum(matches, 2)
    return ndtr(-np.sqrt(n / (n - 1)) * stdtrit(n - 1, 0.95))


def rating_intervals(by_match: pl.DataFrame, seed: str) -> pl.DataFrame:
    """A row for each player, team and `*_per90` column of `player_match_ratings` that has values."""
    from scipy.sparse import csr_array

    if by_match.is_empty():
        return pl.DataFrame()
    by_match = by_match.sort("team_id", "player_id", "match_id")
    spells = by_match.group_by("team_id", "player_id", maintain_order=True).agg(pl.len())
    played = spells["len"].to_numpy()
    match_ids, match = np.unique(by_match["match_id"].to_numpy(), return_inverse=True)
    # The first column is the season as it was played.
    weights = np.column_stack([np.ones(len(match_ids)), resample(len(match_ids), seed, RESAMPLES)])
    first_rows, spell = np.append(0, played.cumsum()), np.arange(len(spells))

    def total(column: str) -> np.ndarray:
        values = by_match[column].fill_null(0).to_numpy().astype(float)
        return csr_array((values, match, first_rows), shape=(len(spells), len(match_ids))) @ weights

    with np.errstate(divide="ignore", invalid="ignore"):
        nineties = total("minutes") / 90
        totals = [name for name in by_match.columns if f"{name}_per90" in by_match.columns]
        rates = {f"{name}_per90": total(name) / nineties for name in totals if by_match[name].count()}
        rates["possession_adjusted_xt_per90"] = (
            rates["xt_per90"] * total("all_touches") / total("team_touches")
        )
    rows, tail = [], _tail(played)
    for metric, rate in rates.items():
        rate = np.where(np.isfinite(rate), rate, np.nan)
        value, ordered = rate[:, 0], np.sort(rate[:, 1:], axis=1)  # A resample without the player sorts last.
        drawn = np.isfinite(ordered).sum(axis=1)
        skipped = np.maximum((tail * (drawn + 1)).round().astype(int) - 1, 0)
        low, high = ordered[spell, skipped], ordered[spell, drawn - 1 - skipped]
        low, high = (np.where(played >= FEWEST_MATCHES, end, np.nan) for end in (low, high))
        ends = {"value": value, "low": np.minimum(low, value), "high": np.maximum(high, value)}
        rows.append(spells.select("team_id", "player_id", metric=pl.lit(metric), **ends))
    return pl.concat(rows).fill_nan(None).drop_nulls("value")
