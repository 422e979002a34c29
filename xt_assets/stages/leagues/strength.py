"""Leagues' strengths under one rating: a regression of what movers did on what was expected of them."""

from typing import NamedTuple

import numpy as np
import polars as pl

from xt_resources.tables.leagues import FULL_MOVE

# What else changes a mover's rate, and by how much it is likely to, as a share of the rate: joining any new club,
# settling in another league, each year away, and keeping less of a lead over others once the team-mates change.
# Moves within a league, and moves both ways, tell these from strength. Where they cannot, the interval widens.
_OTHER_CAUSES = np.array([0.1, 0.04, 0.04, 0.25])
# How much one move differs from the next, beyond luck, until more than so many have been seen.
_USUAL_SCATTER, _USUAL_MOVES = 0.15, 10
# Only keeps the sums finite for a league that no one has joined or left.
_ANY_STRENGTH = 3.0
# For a rating that can be negative, shares are of this many standard deviations between players.
_SPREADS = 3


class Strengths(NamedTuple):
    """By league and the league that it is against. For a ratio, these are logarithms."""

    gap: np.ndarray
    error: np.ndarray


def routes(moves: pl.DataFrame, leagues: list[str]) -> np.ndarray:
    """A row for each move, with 1 under the league left and -1 under the league joined."""
    left, joined = (
        moves[name].to_numpy()[:, None] == np.array(leagues) for name in ("from_league", "league")
    )
    return 1.0 * left - joined


def _between(covariance: np.ndarray) -> np.ndarray:
    """The variance of the difference in each pair."""
    own = covariance.diagonal()
    return (own[:, None] + own - 2 * covariance).clip(0)


def full_moves(moves: pl.DataFrame, leagues: list[str]) -> np.ndarray:
    """What links each pair of leagues. Ten moves to a third league, and ten from there, are worth five."""
    worth = moves.select(pl.min_horizontal("minutes", "minutes_before", FULL_MOVE) / FULL_MOVE).to_numpy()
    taken = routes(moves, leagues)
    links = np.einsum("ma,mb->ab", taken * worth, taken) + 1e-6 * np.eye(len(leagues))
    return (1 / (_between(np.linalg.inv(links)) + np.eye(len(leagues)))).round(2)


def fit_strengths(
    moves: pl.DataFrame,
    leagues: list[str],
    rates: tuple[np.ndarray, np.ndarray, np.ndarray],
    usual: tuple[np.ndarray, np.ndarray],
    *,
    is_ratio: bool,
) -> Strengths:
    """`rates` are each mover's observed, expected and variance, and `usual` the mean and spread of the role."""
    (observed, expected, variance), (mean, spread) = rates, usual
    if is_ratio:
        unit, expected = 1.0, np.maximum(expected, 1e-9)
        lead, variance = np.log(expected / np.maximum(mean, 1e-9)), variance / expected**2
    else:
        unit = _SPREADS * float(spread.mean())
        lead, variance = (expected - mean) / unit, variance / unit**2
    causes = np.column_stack(
        [routes(moves, leagues), moves.select("is_new_club", "is_abroad", "years").to_numpy(), lead]
    )
    prior = np.r_[np.full(len(leagues), _ANY_STRENGTH), _OTHER_CAUSES] ** -2
    effects, scatter = np.zeros(len(prior)), _USUAL_SCATTER**2
    for _ in range(20):
        change = np.einsum("mc,c->m", causes, effects)
        missed = (
            observed / (expected * np.exp(change)) - 1 if is_ratio else (observed - expected) / unit - change
        )
        weight = 1 / (variance + scatter)
        covariance = np.linalg.inv(np.einsum("ma,mb->ab", causes * weight[:, None], causes) + np.diag(prior))
        effects += (covariance @ (np.einsum("mc,m->c", causes, weight * missed) - prior * effects)).clip(
            -1, 1
        )
        # A fit hides a part of each miss. One freak spell should not widen every interval.
        hidden = (np.einsum("ma,ab->mb", causes, covariance) * causes).sum(axis=1)
        beyond_luck = np.minimum(missed**2, 16 / weight) + hidden - variance
        leaning = _USUAL_MOVES * np.mean(weight**2)
        scatter = max(
            ((weight**2 * beyond_luck).sum() + leaning * _USUAL_SCATTER**2) / ((weight**2).sum() + leaning),
            1e-4,
        )
    own, among = effects[: len(leagues)], covariance[: len(leagues), : len(leagues)]
    return Strengths(unit * (own[:, None] - own), unit * np.sqrt(_between(among)))
