"""Who changed club or league, what was to be expected of them, and what they did."""

from typing import NamedTuple

import numpy as np
import polars as pl

from xt_assets.stages.estimates.estimating import forecast_as_of
from xt_assets.stages.estimates.history import as_roles
from xt_assets.stages.estimates.model import Forecast, Weights

FEWEST_MINUTES = 90  # On each side of a move.
LONGEST_GAP = 2  # Years.
# Moves within a league only show what any move does, so the latest are enough.
MOST_WITHIN_LEAGUES = 2000
# A league-season's average leans on that of all the league's seasons by so many matches, in case few are held.
_LEANING = 20

_SPELL = ["player_id", "league", "season", "team_id"]


class Average(NamedTuple):
    """A league-season's rate against that of all leagues. A row for the outfield and one for keepers."""

    factor: np.ndarray
    shift: np.ndarray


class Moves(NamedTuple):
    """The arrays have a column for each rating. Rates are as if every league-season had the same average."""

    who: pl.DataFrame
    observed: np.ndarray  # At the new club.
    expected: np.ndarray  # From the matches in the old league alone.
    variance: np.ndarray  # Of the one about the other, were the move to change nothing.


def _is_keeper(evidence: pl.DataFrame) -> np.ndarray:
    return (evidence["role"] == "goalkeeper").to_numpy().astype(int)


def season_sums(evidence: pl.DataFrame, weights: Weights) -> np.ndarray:
    """What an `Average` is made from: the total, that usual in the same roles, the time played and the matches."""
    totals = evidence.select(weights.totals).to_numpy()
    nineties = evidence["minutes"].to_numpy()[:, None] / 90 * ~np.isnan(totals)
    usual = nineties * weights.norms.mean[as_roles(evidence["role"])]
    is_keeper = _is_keeper(evidence)
    sums = [
        [np.nansum(each[is_keeper == keepers], axis=0) for keepers in (0, 1)]
        for each in (totals, usual, nineties)
    ]
    return np.array([*sums, np.full_like(sums[0], evidence["match_id"].n_unique())])


def average(season: np.ndarray, league: np.ndarray, weights: Weights) -> Average:
    """From the `season_sums` of one season, and of all the league's."""
    total, usual, nineties, _ = season + league * _LEANING / league[-1]
    return Average(
        np.where(weights.is_signed, 1, (total.clip(0) + 1e-3) / (usual.clip(0) + 1e-3)),
        np.where(weights.is_signed, (total - usual) / np.maximum(nineties, 1e-9), 0),
    )


def levelled(evidence: pl.DataFrame, its: Average, weights: Weights) -> pl.DataFrame:
    """Without the league's style or the season's way of recording, which are no part of its strength."""
    factor, shift = (each[_is_keeper(evidence)] for each in its)
    totals = (
        evidence.select(weights.totals).to_numpy() - shift * evidence["minutes"].to_numpy()[:, None] / 90
    ) / factor
    return evidence.with_columns(pl.from_numpy(totals, weights.totals, orient="row").fill_nan(None))


def spells(evidence: pl.DataFrame) -> pl.DataFrame:
    """A row for each player's season at a club."""
    return (
        evidence.group_by(_SPELL)
        .agg(
            pl.col("role").first(),
            pl.col("minutes").sum(),
            first=pl.col("kickoff").min(),
            last=pl.col("kickoff").max(),
        )
        .filter(pl.col("minutes") >= FEWEST_MINUTES)
    )


def find_moves(all_spells: pl.DataFrame) -> pl.DataFrame:
    """Each spell that follows one at another club or in another league. Playing for two sides at once is no move."""
    before = pl.col("league", "team_id", "last").shift().over("player_id").name.prefix("from_")
    is_abroad, is_new_club = (
        pl.col("league") != pl.col("from_league"),
        pl.col("team_id") != pl.col("from_team_id"),
    )
    return (
        all_spells.sort("first", *_SPELL)
        .with_columns(before)
        .with_columns(
            is_abroad=is_abroad,
            is_new_club=is_new_club,
            is_keepers=pl.col("role") == "goalkeeper",
            years=(pl.col("first") - pl.col("from_last")).dt.total_hours() / (24 * 365.25),
        )
        .filter(is_abroad | is_new_club, pl.col("years").is_between(0, LONGEST_GAP, closed="right"))
        .filter(is_abroad | ((~is_abroad).cum_sum(reverse=True) <= MOST_WITHIN_LEAGUES))
        .with_row_index("move")
    )


def measure(moves: pl.DataFrame, evidence: pl.DataFrame, weights: Weights) -> Moves:
    """`evidence` is `levelled`, and has at least the movers' matches.

    A player is often bought after a lucky season. The estimate allows for that, where the observed rate would not.
    """
    before = (
        moves.select("move", "player_id", "first", league="from_league")
        .join(evidence, on=["player_id", "league"])
        .filter(pl.col("kickoff") < pl.col("first"))
        .with_columns(player_id="move")
    )
    with_shares = forecast_as_of(before, moves.select("role", player_id="move", day="first"), weights)
    forecast = Forecast(*(each[:, : len(weights.totals)] for each in with_shares))
    after = (
        moves.select("move", *_SPELL)
        .join(evidence, on=_SPELL)
        .sort("move", "match_id")
        .group_by("move", maintain_order=True)
        .agg(pl.when(pl.col(name).count() > 0).then(pl.col(name).sum()) for name in weights.totals)
    )
    nineties = moves["minutes"].to_numpy()[:, None] / 90
    years = moves["years"].to_numpy()[:, None] + nineties / 76
    known = before.sort("move", "match_id").group_by("move", maintain_order=True).agg(pl.col("minutes").sum())
    return Moves(
        moves.with_columns(minutes_before=known["minutes"]),
        after.select(weights.totals).to_numpy() / nineties,
        forecast.rate,
        forecast.doubt + years * forecast.drift + forecast.noise / nineties,
    )
