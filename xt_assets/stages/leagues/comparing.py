"""The rows of `league_strengths` and `league_translations`."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np
import polars as pl

from xt_assets.stages.estimates.history import as_roles
from xt_assets.stages.estimates.model import Z_90, Weights
from xt_assets.stages.leagues.moves import Moves, average, find_moves, levelled, measure, season_sums, spells
from xt_assets.stages.leagues.strength import fit_strengths, full_moves, routes
from xt_resources.ratings import ESTIMATED, Rating
from xt_resources.tables.leagues import FEWEST_MOVES

_RATING = ["metric", "is_keepers"]

# Gives the evidence of each league-season in turn, with its `league` and `season`.
Seasons = Callable[[], Iterable[pl.DataFrame]]


def _ratings(weights: Weights) -> Iterator[tuple[int, Rating, bool]]:
    """Each rating's place in the arrays, for the outfield and for keepers."""
    for rating in ESTIMATED:
        for is_keepers in (False, True):
            if rating.name in weights.totals and is_keepers >= rating.is_keepers_only:
                yield weights.totals.index(rating.name), rating, is_keepers


def _pairs(moves: Moves | None, leagues: list[str], weights: Weights) -> pl.DataFrame:
    """Every league against every league, itself too. `gap` is what a move does to a rate, whether good or bad."""
    ratings, fitted = [], []
    for at, rating, is_keepers in _ratings(weights):
        movers, linked, gap, error = np.zeros((4, len(leagues), len(leagues)))
        is_ratio = not weights.is_signed[at]
        if moves is not None:
            roles = as_roles(moves.who["role"])
            mean, spread = weights.norms.mean[roles, at], weights.norms.spread[roles, at]
            # Keepers' moves say nothing of what keepers never do.
            used = (moves.who["is_keepers"].to_numpy() == is_keepers) & (mean != 0)
            who = moves.who.filter(used := used & ~np.isnan(moves.observed[:, at]))
            taken = routes(who, leagues)
            movers, linked = -np.einsum("ma,mb->ab", taken, taken), full_moves(who, leagues)
            if (linked >= FEWEST_MOVES).any():
                rates = moves.observed[used, at], moves.expected[used, at], moves.variance[used, at]
                gap, error = fit_strengths(who, leagues, rates, (mean[used], spread[used]), is_ratio=is_ratio)
        ratings.append((rating.per90, is_keepers, bool(is_ratio), -1 if rating.is_lower_better else 1))
        fitted.append((movers, linked, gap, error))
    pairs = pl.DataFrame({"league": np.repeat(leagues, len(leagues)), "against": leagues * len(leagues)})
    movers, linked, gap, error = (np.ravel(each) for each in zip(*fitted, strict=True))
    return (
        pl.DataFrame(ratings, [*_RATING, "is_ratio", "better"], orient="row")
        .join(pairs, how="cross", maintain_order="left_right")
        .with_columns(movers=movers.astype(np.int32), full_moves=linked, gap=gap, error=error)
    )


def _strengths(pairs: pl.DataFrame) -> pl.DataFrame:
    def at(z: float) -> pl.Expr:
        value = pl.col("better") * pl.col("gap") + z * pl.col("error")
        value = pl.when("is_ratio").then(value.exp()).otherwise(value)
        return pl.when(pl.col("full_moves") >= FEWEST_MOVES).then(value.round(9))

    return pairs.filter(pl.col("league") != pl.col("against")).with_columns(
        strength=at(0), low=at(-Z_90), high=at(Z_90)
    )


def _translations(pairs: pl.DataFrame, averages: pl.DataFrame) -> pl.DataFrame:
    held = averages.select("league", "season", year=pl.col("season").str.head(4).cast(int)).unique()
    nearest = (
        held.join(held.rename({"league": "against", "season": "in_season"}), how="cross")
        .sort(
            pl.col("season") == pl.col("in_season"),
            -(pl.col("year") - pl.col("year_right")).abs(),
            "in_season",
        )
        .unique(["league", "season", "against"], keep="last")
    )
    factor = (pl.col("gap") * pl.col("is_ratio")).exp() * pl.col("factor_right") / pl.col("factor")
    return (
        pairs.filter((pl.col("full_moves") >= FEWEST_MOVES) | (pl.col("league") == pl.col("against")))
        .join(nearest, on=["league", "against"])
        .join(averages, on=["league", "season", *_RATING])
        .join(averages, left_on=["against", "in_season", *_RATING], right_on=["league", "season", *_RATING])
        .with_columns(
            in_league="against",
            factor=factor.round(9),
            shift=(pl.col("gap") * ~pl.col("is_ratio") + pl.col("shift_right") - pl.col("shift")).round(9),
            factor_error=(factor * pl.col("error") * pl.col("is_ratio")).round(9),
            shift_error=(pl.col("error") * ~pl.col("is_ratio")).round(9),
        )
    )


def compare_leagues(seasons: Seasons, weights: Weights) -> tuple[pl.DataFrame, pl.DataFrame]:
    """The strengths and the translations. The seasons are gone through twice, so that only movers' matches are kept."""
    sums, all_spells = {}, []
    for evidence in seasons():
        sums[evidence["league"][0], evidence["season"][0]] = season_sums(evidence, weights)
        all_spells.append(spells(evidence))
    leagues = {
        name: np.sum([its for place, its in sums.items() if place[0] == name], axis=0) for name, _ in sums
    }
    averages = {place: average(its, leagues[place[0]], weights) for place, its in sums.items()}
    found, moves = find_moves(pl.concat(all_spells)), None
    if found["is_abroad"].any():
        theirs = pl.concat(
            levelled(evidence.join(found, on="player_id", how="semi"), its, weights)
            for evidence, its in zip(seasons(), averages.values(), strict=True)
        )
        moves = measure(found, theirs, weights)
    pairs = _pairs(moves, sorted(leagues), weights)
    rows = [
        (*place, rating.per90, is_keepers, its.factor[int(is_keepers), at], its.shift[int(is_keepers), at])
        for place, its in averages.items()
        for at, rating, is_keepers in _ratings(weights)
    ]
    columns = ["league", "season", *_RATING, "factor", "shift"]
    return _strengths(pairs), _translations(pairs, pl.DataFrame(rows, columns, orient="row"))
