"""Estimates of shares, such as pass completion. One is shrunk as a rate is, with attempts in the place of time."""

import numpy as np

from xt_assets.stages.estimates.history import History
from xt_assets.stages.estimates.model import Forecast, Weights, shrink
from xt_assets.stages.estimates.norms import Norms, fit_norms
from xt_resources.ratings import SHARES, Rating


def shares_among(totals: list[str]) -> list[Rating]:
    """List the shares whose counts are among these totals."""
    return [share for share in SHARES if {share.successes, share.attempts} <= set(totals)]


def _by_attempts(played: History, share: Rating, totals: list[str]) -> History:
    """Put attempts in the place of time played. A fifth of those that it takes to be ranked stand for one match."""
    successes, attempts = (
        played.totals[:, [totals.index(name)]] * 5 / share.min_attempts
        for name in (share.successes, share.attempts)
    )
    in_roles = played.nineties / played.length[:, None] * np.maximum(np.nan_to_num(attempts), 1e-15)
    known = np.where(attempts > 0, successes, np.nan)
    return History(played.players, played.days, played.roles, played.born, in_roles, known)


def fit_share_norms(played: History, spells: np.ndarray, totals: list[str]) -> np.ndarray:
    """Fit the `Norms` of each share, in the order of `shares_among`."""
    return np.array(
        [fit_norms(_by_attempts(played, each, totals), spells, [each.name]) for each in shares_among(totals)]
    )


def with_shares(rates: Forecast, past: History, weights: Weights) -> Forecast:
    """Add a column for each share to the forecast of the rates. `past` has each player's running sums."""
    forecasts = [rates]
    for share, fitted in zip(shares_among(weights.totals), weights.share_norms, strict=True):
        norms, at = Norms(*fitted), weights.totals.index(share.attempts)
        shrunk = shrink(_by_attempts(past, share, weights.totals).filled(norms.mean), norms)
        between = shrunk.norms.spread**2
        # Fewer attempts in a match leave more to luck.
        tried = np.maximum(rates.rate[:, [at]] * 5 / share.min_attempts, 1e-3)
        forecasts.append(
            Forecast(
                shrunk.rate.clip(0, 1),
                (1 - shrunk.trust) * between,
                weights.drift[at] * between,
                shrunk.norms.noise / tried,
                np.ones(between.shape, bool),
            )
        )
    return Forecast(*map(np.hstack, zip(*forecasts, strict=True)))
