"""Fitting the weights to what players did next. With few matches, each stays near its default."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import polars as pl

from xt_assets.stages.estimates.history import YEAR, History
from xt_assets.stages.estimates.model import Forecast, Weights, hints, shrink
from xt_assets.stages.estimates.norms import Norms, fit_norms, likeliest
from xt_assets.stages.estimates.shares import fit_share_norms
from xt_assets.stages.learning.model import multiply_on_one_thread
from xt_assets.stages.learning.samples import lots
from xt_resources.tables.roles import ROLES

# After every fourth match of a player, the next 24 are forecast, as far as they fall within 15 months.
_EVERY, _AHEAD, _LONGEST_WAIT = 4, 24, 1.25 * YEAR
_HALF_LIVES = np.array([90, 180, 365, 730, 1460])
# How hard the weights that outfield roles share are held to nothing, and each role's own to those.
# A goalkeeper's ratings have less to do with one another.
_RIDGE = np.array([1600 if role == "goalkeeper" else 400 for role in ROLES])[:, None, None]
# Until the matches say otherwise: see `Weights.doubt` and `Weights.drift`.
_USUAL_ERRORS, _ERRORS_RIDGE = np.array([0.8, 0.7]), 60


class _Sequels(NamedTuple):
    """What followed some of the rows of a history."""

    rows: np.ndarray
    length: np.ndarray
    years: np.ndarray  # How far ahead, on average.
    rates: np.ndarray

    @property
    def weight(self) -> np.ndarray:
        return self.length / (self.length / 2 + 8)


def _sequels(played: History) -> _Sequels:
    rows = np.flatnonzero(played.nth % _EVERY == 2)
    reach = played.before(played.players[rows], played.days[rows] + _LONGEST_WAIT)
    ends = np.minimum(rows + _AHEAD, reach)
    sums = np.column_stack([played.length, played.length * played.days, played.totals]).cumsum(axis=0)
    ahead = sums[ends] - sums[rows]
    rows, ahead = (each[ahead[:, 0] >= 0.5] for each in (rows, ahead))
    length, days, totals = ahead[:, 0], ahead[:, 1], ahead[:, 2:]
    return _Sequels(rows, length, (days / length - played.days[rows]) / YEAR, totals / length[:, None])


def _half_life(played: History, norms: Norms, sequels: _Sequels) -> float:
    fits = -0.5 * (np.log(_HALF_LIVES / YEAR) / 0.5) ** 2
    for at, half_life in enumerate(_HALF_LIVES):
        shrunk = shrink(played.running(half_life)[sequels.rows], norms)
        misses = (sequels.rates - shrunk.rate) / shrunk.norms.spread
        squares = misses**2 / (1 + shrunk.norms.matches / sequels.length[:, None])
        # Each match is in several sequels.
        fits[at] -= 0.5 * squares.clip(max=16).mean(axis=1).sum() * _EVERY / _AHEAD
    return float(likeliest(_HALF_LIVES, fits))


def _nearness() -> np.ndarray:
    """How much each role learns from each other: most from those next to it on the pitch."""
    places = np.arange(len(ROLES))
    return np.exp(-0.5 * (places - places[:, None]) ** 2) * ((places > 0) == (places[:, None] > 0))


class _Sums(NamedTuple):
    """The sums of squares and products for regressing each rating's misses on its own gap and on the hints.

    Each array has a slice for each role. Its columns are the ratings, except in `hint_squares`.
    """

    own_squares: np.ndarray
    own_by_hints: np.ndarray
    hint_squares: np.ndarray
    own_by_misses: np.ndarray
    hints_by_misses: np.ndarray

    @classmethod
    def of(cls, own: np.ndarray, hinted: np.ndarray, misses: np.ndarray, roles: np.ndarray) -> "_Sums":
        multiply_on_one_thread()
        by_role = []
        for role in range(len(ROLES)):
            gap, hint, miss = (each[roles == role] for each in (own, hinted, misses))
            squares, products = ((gap * each).sum(axis=0, keepdims=True) for each in (gap, miss))
            by_role.append((squares, hint.T @ gap, hint.T @ hint, products, hint.T @ miss))
        return cls(*map(np.stack, zip(*by_role, strict=True)))

    def pooled(self, counted: np.ndarray) -> "_Sums":
        """Add up the roles' sums. `counted` says how much each role takes of each other's."""
        return _Sums(*(np.tensordot(counted, each, 1) for each in self))

    def left_by(self, own: np.ndarray, borrowed: np.ndarray) -> "_Sums":
        """Return the sums for what these weights still miss."""
        by_hints = (self.own_by_hints * borrowed).sum(axis=1, keepdims=True)
        return self._replace(
            own_by_misses=self.own_by_misses - self.own_squares * own - by_hints,
            hints_by_misses=self.hints_by_misses - self.own_by_hints * own - self.hint_squares @ borrowed,
        )

    def solve(self, ridge: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the weights of the own gaps and of the hints.

        All ratings have the same hints, so one decomposition serves for every rating's ridge.
        """
        sizes, axes = np.linalg.eigh(self.hint_squares)
        for_misses, for_own = (
            axes @ (axes.swapaxes(1, 2) @ each / (sizes[..., None] + ridge))
            for each in (self.hints_by_misses, self.own_by_hints)
        )
        product, square = (
            (self.own_by_hints * each).sum(axis=1, keepdims=True) for each in (for_misses, for_own)
        )
        own = (self.own_by_misses - product) / (self.own_squares + ridge - square)
        return own, for_misses - for_own * own


def _borrowing(
    past: History, norms: Norms, sequels: _Sequels, wanted: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """`Weights.own` and `Weights.borrowed`: ridge regressions of what shrinking alone missed."""
    shrunk = shrink(past, norms)
    # One freak run of matches should not set a weight.
    most = 4 * np.sqrt(1 + shrunk.norms.matches / sequels.length[:, None])
    root = np.sqrt(sequels.weight)[:, None]
    misses = root * ((sequels.rates - shrunk.rate) / shrunk.norms.spread).clip(-most, most)[:, wanted]
    sums = _Sums.of(root * shrunk.gap[:, wanted], root * hints(past, shrunk), misses, past.roles)
    ridge = _RIDGE * ((misses**2).sum(axis=0) + 10) / (len(misses) + 10)
    shared = sums.pooled(1.0 * (_nearness() > 0)).solve(ridge)
    of_role = sums.pooled(_nearness()).left_by(*shared).solve(ridge)
    weights = np.zeros((len(ROLES), 1 + sums.hint_squares.shape[1], len(wanted)))
    weights[:, :, wanted] = np.concatenate(shared, axis=1) + np.concatenate(of_role, axis=1)
    return weights[:, 0], weights[:, 1:]


def _errors(weights: Weights, past: History, sequels: _Sequels, wanted: np.ndarray) -> np.ndarray:
    """`Weights.doubt` and `Weights.drift`, from the size of the misses. `weights` has both at 1."""
    # Misses are too small for the players that the weights were fitted on, so each half forecasts the other.
    is_first = lots(pl.Series(past.players), draw=1) < 0.5
    first, second = (
        replace(weights, own=own, borrowed=borrowed).forecast(past)
        for rows in (~is_first, is_first)
        for own, borrowed in [
            _borrowing(past[rows], weights.norms, _Sequels(*(each[rows] for each in sequels)), wanted)
        ]
    )
    forecast = Forecast(*(np.where(is_first[:, None], *pair) for pair in zip(first, second, strict=True)))
    parts = np.stack([forecast.doubt, forecast.drift * sequels.years[:, None]])
    luck = forecast.noise / sequels.length[:, None]
    expected = luck + np.einsum("a,apk->pk", _USUAL_ERRORS, parts)
    surprise = ((sequels.rates - forecast.rate) ** 2 / expected).clip(max=36) - 1
    parts *= _USUAL_ERRORS[:, None, None] / expected
    squares = np.einsum("apk,bpk->kab", parts, parts) + _ERRORS_RIDGE * np.eye(2)
    change = np.linalg.solve(squares, np.einsum("apk,pk->ka", parts, surprise)[..., None])[..., 0]
    return (_USUAL_ERRORS * (1 + change).clip(0.25, 4)).T


def fit_weights(evidence: pl.DataFrame, totals: Sequence[str], only: Sequence[str] = ()) -> Weights:
    """`evidence` has rows of `estimate_evidence`, with their `league` and `season`. Empty ratings are left out.

    To save time, `only` names those that are to borrow from the others. The rest are then just shrunk.
    """
    totals = [name for name in totals if evidence[name].count()]
    evidence = evidence.sort("player_id", "kickoff", "match_id")
    played = History.of(evidence, totals)
    spells = evidence.select(pl.struct("player_id", "league", "season").rle_id()).to_series()
    starts = spells.arg_unique().to_numpy().astype(np.int64)
    norms, share_norms = fit_norms(played, starts, totals), fit_share_norms(played, starts, totals)
    played = played.filled(norms.mean)
    sequels = _sequels(played)
    half_life = _half_life(played, norms, sequels)
    past, ones = played.running(half_life)[sequels.rows], np.ones(len(totals))
    is_signed = np.min(played.totals, axis=0) < 0
    wanted = np.isin(totals, only or totals)
    weights = Weights(
        totals,
        half_life,
        norms,
        is_signed,
        *_borrowing(past, norms, sequels, wanted),
        ones,
        ones,
        share_norms,
    )
    doubt, drift = _errors(weights, past, sequels, wanted)
    return replace(weights, doubt=doubt, drift=drift)
