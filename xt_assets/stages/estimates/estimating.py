"""Estimates as of any day, and at the end of what is held of each season."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import polars as pl

from xt_assets.stages.estimates.history import History, as_days, as_roles
from xt_assets.stages.estimates.model import Forecast, Weights
from xt_assets.stages.estimates.shares import shares_among, with_shares
from xt_resources.ratings import BY_METRIC, ESTIMATED, PER_90, SHARES, SKIPPING
from xt_resources.tables.roles import ROLES

LEAGUES = "leagues"
_SHARES = {share.name: share for share in SHARES}


def _running(evidence: pl.DataFrame, weights: Weights, earlier: History | None = None) -> History:
    played = History.of(evidence, weights.totals).filled(weights.norms.mean)
    return (played if earlier is None else earlier + played).running(weights.half_life)


def _forecast(sums: History, asked: pl.DataFrame, weights: Weights) -> Forecast:
    players, days, roles = asked["player_id"].to_numpy(), as_days(asked["day"]), as_roles(asked["role"])
    rows = sums.before(players, days)
    known, past = rows >= 0, sums[rows[rows >= 0]]
    past = past.faded(days[known], weights.half_life)
    # Everyone has a moment in the role, so that a newcomer gets its mean.
    nineties = 1e-9 * np.eye(len(ROLES))[roles]
    totals, born = 1e-9 * weights.norms.mean[roles], np.full(len(rows), np.nan)
    nineties[known] += past.nineties
    totals[known] += past.totals
    born[known] = past.born
    everyone = History(players, days, roles, born, nineties, totals)
    return with_shares(weights.forecast(everyone), everyone, weights)


def forecast_as_of(evidence: pl.DataFrame, asked: pl.DataFrame, weights: Weights) -> Forecast:
    """Forecast each of `weights.totals` and then each share (a column) for each row of `asked`.

    `asked` has `player_id`, `role` and `day`, a date or a kick-off: only the player's rows of `evidence` that
    kicked off before it count. `evidence` is any rows of `estimate_evidence`. Their roles were decided over whole
    seasons, so replace them where even that must not be known in advance.
    """
    return _forecast(_running(evidence, weights), asked, weights)


def estimate_rows(
    asked: pl.DataFrame, forecast: Forecast, weights: Weights, totals: Sequence[str]
) -> pl.DataFrame:
    """Repeat `asked` for each of `totals`, with `metric`, `estimate`, `low`, `high` and `standard_error`."""
    low, high = forecast.interval()
    names = [*weights.totals, *(share.name for share in shares_among(weights.totals))]
    for ends in (low, high):
        ends[:, len(weights.totals) :] = ends[:, len(weights.totals) :].clip(0, 1)
    columns = {"estimate": forecast.rate, "low": low, "high": high, "standard_error": forecast.standard_error}
    return pl.concat(
        asked.with_columns(
            *(pl.Series(column, values[:, names.index(name)].round(9)) for column, values in columns.items()),
            metric=pl.lit(name if name in _SHARES else name + PER_90),
        )
        for name in totals
    )


def _observed(name: str) -> pl.Expr:
    if share := _SHARES.get(name):
        attempts = pl.col(share.attempts).sum()
        return (
            pl.when(attempts >= share.min_attempts).then(pl.col(share.successes).sum() / attempts).alias(name)
        )
    minutes = pl.col("minutes").filter(pl.col(name).is_not_null()) if name in SKIPPING else pl.col("minutes")
    return pl.when(pl.col(name).count() > 0).then(pl.col(name).sum() * 90 / minutes.sum())


def observed_rates(evidence: pl.DataFrame, totals: Sequence[str]) -> pl.DataFrame:
    """A row for each player, named as in the league played in most, with the observed rates."""
    minutes = pl.col("minutes")
    return (
        evidence.with_columns(in_league=minutes.sum().over("league", "player_id"))
        .sort(-pl.col("in_league"), "league", "team_id", "match_id")
        .group_by("player_id", maintain_order=True)
        .agg(
            pl.col("league", "season", "player", "role").first(),
            minutes.sum(),
            *map(_observed, totals),
        )
    )


def season_estimates(seasons: Iterable[tuple[str, pl.DataFrame]], weights: Weights) -> Iterator[pl.DataFrame]:
    """Rows of `player_estimates`, from the evidence of each season's leagues together, or of a tournament.

    They come with their `ranked_with`, in the order in which they end. Only one row for each player is carried on.
    """
    totals = [rating.name for rating in ESTIMATED if rating.name in weights.totals]
    totals += [share.name for share in shares_among(weights.totals)]
    keepers_only = [metric for metric, rating in BY_METRIC.items() if rating.is_keepers_only]
    in_leagues = anywhere = None
    for ranked_with, evidence in seasons:
        has_cups = anywhere is not in_leagues
        sums = _running(evidence, weights, anywhere)
        anywhere = sums.latest()
        # A cup's opponents are too unlike a league's for its matches to say what to expect there.
        if ranked_with == LEAGUES and has_cups:
            sums = _running(evidence, weights, in_leagues)
            in_leagues = sums.latest()
        elif ranked_with == LEAGUES:
            in_leagues = anywhere
        players = observed_rates(evidence, totals)
        day = evidence.select(pl.col("kickoff").max() + pl.duration(hours=2)).item()
        asked = players.drop(totals).with_columns(day=day, ranked_with=pl.lit(ranked_with))
        yield (
            estimate_rows(asked, _forecast(sums, asked, weights), weights, totals)
            .with_columns(observed=pl.concat([players[name] for name in totals]).round(11))
            .drop_nulls("observed")
            .filter(~pl.col("metric").is_in(keepers_only) | (pl.col("role") == "goalkeeper"))
        )
