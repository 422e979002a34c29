"""What is usual in each role: the mean of each rating, how much players differ, and how much matches do."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from xt_assets.stages.estimates.history import History
from xt_resources.tables.roles import ROLES

# The role's mean counts as so many of the player's own matches. These are the choices.
_MATCHES = np.geomspace(0.25, 512, 23)
# Until the matches say otherwise. What turns on whether shots go in is mostly luck.
_USUAL, _LUCKY = 8, 60
_KEEPERS_LUCK = ("goals_prevented", "goalkeeping_added", "goals_added", "goals_added_above_role")
# An outfield role leans on all outfield players, by so many matches.
_LEANING = 2.0
_TINY = 1e-12


class Norms(NamedTuple):
    """Each has a row for a role, or for a player, and a column for a rating."""

    mean: np.ndarray
    noise: np.ndarray  # The variance of one player's total in 90 minutes.
    matches: np.ndarray  # `noise` over the variance of players' underlying rates.

    @property
    def spread(self) -> np.ndarray:
        """The standard deviation of players' underlying rates."""
        return np.sqrt(self.noise / self.matches)

    def of(self, past: History) -> "Norms":
        """Each player's own: the roles' in proportion to the time played in them."""
        shares = past.nineties / past.length[:, None]
        return Norms(*(np.einsum("pr,rk->pk", shares, each) for each in self))


def _role_sums(rows: np.ndarray, roles: np.ndarray) -> np.ndarray:
    return np.stack([rows[roles == role].sum(axis=0) for role in range(len(ROLES))])


def _by_role(sums: np.ndarray, weights: np.ndarray, roles: np.ndarray) -> np.ndarray:
    """The ratio of the sums in each role. Goalkeepers stand apart."""
    sums, weights = _role_sums(sums, roles), _role_sums(weights, roles)
    outfield = sums[1:].sum(axis=0) / (weights[1:].sum(axis=0) + _TINY)
    leaning = np.where(np.arange(len(ROLES)) > 0, _LEANING, _TINY)[:, None]
    return (sums + leaning * outfield) / (weights + leaning)


def fit_norms(played: History, spells: np.ndarray, names: Sequence[str]) -> Norms:
    """`spells` gives the first row of each run of one player's matches in one league-season."""
    is_known = ~np.isnan(played.totals)
    totals, lengths = np.where(is_known, played.totals, 0), is_known * played.length[:, None]
    total, length, total_squared, length_squared, product = (
        np.add.reduceat(each, spells) for each in (totals, lengths, totals**2, lengths**2, totals * lengths)
    )
    roles, safe = played.roles[spells], np.maximum(length, _TINY)
    rate, mean = total / safe, _by_role(total, length, roles)
    # Scatter around the player's own rate shows only a part of the variance: with one match, none.
    # So one match's worth of scatter around the mean of all keepers, or of all others, is added to each role.
    share = length / np.maximum(_role_sums(length, roles), _TINY)[roles]
    scatter = (total_squared - 2 * rate * product + rate**2 * length_squared).clip(0)
    is_outfield = roles.clip(max=1)
    scatter += share * length * (rate - _by_role(total, length, is_outfield)[is_outfield]) ** 2
    noise = np.maximum(_by_role(scatter, length - length_squared / safe + share, roles), _TINY**2)
    gaps = (rate - mean[roles]) ** 2 / noise[roles]
    # Brief spells are too lumpy to count as normal, and say little anyway.
    counted = length / (length + 2)
    usual = np.tile(np.where(np.isin(names, "finishing"), _LUCKY, _USUAL), (len(ROLES), 1))
    usual[0, np.isin(names, _KEEPERS_LUCK)] = _LUCKY
    fits = np.stack(
        [
            _role_sums(-0.5 * counted * (np.log(variance) + gaps / variance), roles)
            - 0.5 * (np.log(matches / usual) / 1.2) ** 2
            for matches in _MATCHES
            for variance in [1 / matches + 1 / safe]
        ]
    )
    return Norms(mean, noise, likeliest(_MATCHES, fits))


def likeliest(choices: np.ndarray, log_chances: np.ndarray) -> np.ndarray:
    """A geometric mean by their chances, which unlike the best choice moves smoothly as matches are added."""
    chances = np.exp(log_chances - log_chances.max(axis=0))
    return np.exp(np.einsum("c,c...->...", np.log(choices), chances) / chances.sum(axis=0))
