"""From a player's faded sums to the rate to expect.

Sums over rows use `einsum`, as in `learning.model`, so that the result does not depend on the number of cores.
"""

import json
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import polars as pl

from xt_assets.stages.estimates.history import YEAR, History
from xt_assets.stages.estimates.norms import Norms
from xt_assets.stages.estimates.sums import reconciled
from xt_resources.tables.estimates import MINUTES_AHEAD

YEARS_AHEAD = 0.5  # The middle of the year ahead.
Z_90 = 1.645  # A 90% interval reaches this many standard errors each way.
_PEAK_AGE = 27


class Shrunk(NamedTuple):
    """Each rating on its own, drawn towards the role's mean. A row for each player, and a column for each rating."""

    norms: Norms
    trust: np.ndarray  # The share that comes from the player's own matches.
    gap: np.ndarray  # Above the mean, in the role's standard deviations.
    rate: np.ndarray


def shrink(past: History, by_role: Norms) -> Shrunk:
    norms, length = by_role.of(past), past.length[:, None]
    trust = length / (length + norms.matches)
    above = trust * (past.totals / length - norms.mean)
    # A new role is half a real move, and half another name for the same job.
    mean = (norms.mean + by_role.mean[past.roles]) / 2
    return Shrunk(norms, trust, (above / norms.spread).clip(-6, 6), mean + above)


def hints(past: History, shrunk: Shrunk) -> np.ndarray:
    """What any rating may borrow from: all the others, age, and how much the player is picked."""
    age = np.nan_to_num(((past.days - past.born) / YEAR - _PEAK_AGE) / 5).clip(-3, 3)
    about = np.column_stack([shrunk.gap, age, age**2 / 3, np.log1p(past.length) - 2, np.ones(len(age))])
    # They matter less as the player's own matches mount up.
    return about * np.sqrt(16 / (8 + past.length))[:, None]


class Forecast(NamedTuple):
    """A row for each player, and a column for each rating."""

    rate: np.ndarray
    doubt: np.ndarray  # The variance of the underlying rate today,
    drift: np.ndarray  # what a year adds to that,
    noise: np.ndarray  # and the variance of one match.
    is_signed: np.ndarray

    @property
    def standard_error(self) -> np.ndarray:
        """Of the underlying rate in the year ahead."""
        return np.sqrt(self.doubt + YEARS_AHEAD * self.drift)

    def interval(
        self, minutes: float | np.ndarray = MINUTES_AHEAD, years: float = YEARS_AHEAD
    ) -> tuple[np.ndarray, np.ndarray]:
        """90% for the rate that will be observed over so many minutes, played about so far ahead."""
        error = np.sqrt(self.doubt + years * self.drift + self.noise * 90 / minutes)
        # A rate that is never negative leans upwards: a gamma distribution, after Wilson and Hilferty.
        third = np.minimum(error / (3 * np.maximum(self.rate, 1e-12)), Z_90 / 2)
        low, high = (self.rate * (1 - third**2 + z * third).clip(0) ** 3 for z in (-Z_90, Z_90))
        return (
            np.where(self.is_signed, self.rate - Z_90 * error, low),
            np.where(self.is_signed, self.rate + Z_90 * error, high),
        )


@dataclass(frozen=True)
class Weights:
    totals: list[str]  # The ratings, in the order of every array's columns.
    half_life: float  # In days.
    norms: Norms
    is_signed: np.ndarray
    own: np.ndarray  # By role and rating: what is added to the shrunk rate for its own gap,
    borrowed: np.ndarray  # and by role, hint and rating.
    doubt: np.ndarray  # By rating, as a share of what shrinking alone would leave.
    drift: np.ndarray  # By rating, as a share of the variance between players.
    share_norms: np.ndarray  # The `Norms` of each share: see `shares.py`.

    def forecast(self, past: History) -> Forecast:
        """`past` has each player's running sums."""
        shrunk = shrink(past, self.norms)
        norms, given = shrunk.norms, hints(past, shrunk)
        moved = self.own[past.roles] * shrunk.gap
        for role, borrowed in enumerate(self.borrowed):
            moved[past.roles == role] += np.einsum("ph,hk->pk", given[past.roles == role], borrowed)
        rate = shrunk.rate + norms.spread * moved
        is_signed = self.is_signed | (past.totals < 0)
        rate = np.where(is_signed, rate, np.maximum(rate, shrunk.rate.clip(0) / 4))
        leeway = np.where(is_signed, (1 - shrunk.trust) * norms.spread**2, rate)
        rate = reconciled(rate, leeway, past.roles == 0, self.totals)
        # Those who do more of something also vary more.
        level = np.where(is_signed | (norms.mean <= 0), 1, rate / np.maximum(norms.mean, 1e-12)).clip(0.1, 10)
        between = (1 + level) / 2 * norms.spread**2
        return Forecast(
            rate,
            self.doubt * (1 - shrunk.trust) * between,
            self.drift * between,
            level * norms.noise,
            is_signed,
        )


def store(weights: Weights) -> pl.DataFrame:
    parts = {name: json.dumps(np.asarray(part).tolist()) for name, part in vars(weights).items()}
    return pl.DataFrame({"part": list(parts), "json": list(parts.values())})


def load(stored: pl.DataFrame) -> Weights | None:
    """From `estimate_weights`, which is empty in a home without matches."""
    if stored.is_empty():
        return None
    parts = {part: json.loads(text) for part, text in stored.select("part", "json").rows()}
    totals, half_life, norms = (parts.pop(name) for name in ("totals", "half_life", "norms"))
    return Weights(
        totals, half_life, Norms(*np.array(norms)), **{name: np.array(part) for name, part in parts.items()}
    )
