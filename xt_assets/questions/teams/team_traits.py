"""Where a team differs from its league by more than the noise from one match to the next."""

import numpy as np
from scipy.special import stdtr

# The chance that a team just like its league gets any sentence at all.
FALSE_ALARMS = 0.05
FEWEST_MATCHES = 3


def _percentiles(values: np.ndarray) -> np.ndarray:
    """Each match's place among the season's, so that one freak match counts for no more than any very high one."""
    places = np.full(values.shape, np.nan)
    for at, column in enumerate(values.T):
        known = ~np.isnan(column)
        ordered = np.sort(column[known])
        below, up_to = (np.searchsorted(ordered, column[known], side) for side in ("left", "right"))  # type: ignore[call-overload]
        places[known, at] = (below + up_to) / 2 / max(len(ordered), 1)
    return places


def totals_of(marks: np.ndarray, values: np.ndarray) -> np.ndarray:
    """`marks @ values`. That would wake threads which then spin for far longer than the sums take."""
    return np.asarray(np.einsum("tm,mf->tf", marks, values))


def differences(values: np.ndarray, season: np.ndarray, used: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """A t-test of each team's matches against the other teams', for each figure: its t, and its p-value.

    `values` has a row for each team in each match and a column for each figure, with NaN where it is unknown.
    `season` has a row for each team that marks all its matches, and `used` marks those to test. The noise is how
    teams vary around their own averages. The p-value is multiplied by the number of figures tested (Bonferroni).
    """
    places = _percentiles(values)
    known, places = (~np.isnan(places)).astype(float), np.nan_to_num(places)
    played, totals, count = totals_of(season, known), totals_of(season, places), totals_of(used, known)
    others = known.sum(axis=0) - played
    freedom = known.sum(axis=0) - (played > 0).sum(axis=0)
    with np.errstate(divide="ignore", invalid="ignore"):
        noise = ((places**2).sum(axis=0) - np.nansum(totals**2 / played, axis=0)) / freedom
        gap = totals_of(used, places) / count - (places.sum(axis=0) - totals) / others
        t = gap / np.sqrt(noise * (1 / count + 1 / others))
    t[(count < FEWEST_MATCHES) | (others < FEWEST_MATCHES) | (noise < 1e-12)] = np.nan
    tested = (~np.isnan(t)).sum(axis=1, keepdims=True)
    return t, np.minimum(2 * stdtr(freedom, -np.abs(t)) * tested, 1)
