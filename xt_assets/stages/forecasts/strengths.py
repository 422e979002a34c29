"""Each team's attack and defence, and how unsure they are, learned match by match with a Kalman filter.

A side's performance in a match is its contexG. The weights are built in and never fitted to a home, so that a
forecast from a past day owes nothing to a later match.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np


class FilterWeights(NamedTuple):
    """As `python -m benchmarks.forecast_weights` fits them, on Understat's seasons up to 2018-19.

    A spread is a standard deviation of the log of a scoring rate.
    """

    noise: float = 0.192  # The variance of a performance, for each goal expected.
    shared_noise: float = -0.334  # How the two sides' surprises in one match correlate.
    weekly_spread: float = 0.0135
    summer_spread: float = 0.084
    promoted_spread: float = 0.159
    unknown_spread: float = 0.244  # Of a team of which nothing is held.
    defence_spread: float = 0.886  # As a share of the attack's.
    together: float = 0.595  # How far a better attack comes with a better defence.
    carry_over: float = 0.938  # The share of a rating that survives a summer.
    history: float = 0.313  # How far a rating returns each summer to the club's long-run level.
    promoted_attack: float = -0.262
    promoted_defence: float = 0.124
    stretch: float = 0.995  # How far goals follow a difference in the ratings.
    total_goals: float = 0.96  # How far ratings move a match's total goals, as against its margin.


WEIGHTS = FilterWeights()
DRAWS = 1.08  # Multiplies the odds of a draw, which independent Poisson goals put too low.
FIRST_LEVEL = (0.25, 0.26)  # The log of an average team's goals on neutral ground, and the home edge.
FIRST_LEVEL_SPREAD, WEEKLY_LEVEL_SPREAD = np.array([0.1, 0.06]), np.array([0.005, 0.004])
# How far the level and the edge of goals move with each goal of surprise, once a league is well known.
LEAST_STEPS = (0.001, 0.00045)
# One freak match says no more than this many times what was expected.
MOST_SURPRISE = 3.0
# With fewer matches a team than this, a season does not show who was in the league.
KNOWN_SEASON = 3
_HALVES = np.array([0.5, -0.5])


class Results(NamedTuple):
    """A season's results in order of play. The second axis is home and away."""

    sides: np.ndarray  # The teams, as places in the season's list.
    has_host: np.ndarray
    days: np.ndarray  # Counted from any fixed day. NaN if a match has no date.
    goals: np.ndarray
    performances: np.ndarray  # NaN where only the score is held.


@dataclass(frozen=True)
class LeagueRatings:
    """What is believed of a league at one moment."""

    # Every attack, every defence (the lower the better), and the level and home edge of performances.
    mean: np.ndarray
    covariance: np.ndarray
    long_run: np.ndarray  # Each club's attack and defence over the years. NaN if it is new.
    level: tuple[float, float] = FIRST_LEVEL  # As `FIRST_LEVEL`, for goals.
    goals_seen: float = 0
    day: float = np.nan
    weights: FilterWeights = WEIGHTS

    @property
    def teams(self) -> int:
        return len(self.mean) // 2 - 1

    def rates(self, sides: np.ndarray, has_host: np.ndarray) -> np.ndarray:
        """Return the goals expected of each side in these matches."""
        strength = self.weights.stretch * (self.mean[sides] + self.mean[self.teams + sides[:, ::-1]])
        openness = (self.weights.total_goals - 1) / 2 * (strength + strength[:, ::-1])
        return np.exp(self.level[0] + self.level[1] * has_host[:, None] * _HALVES + strength + openness)


def covariance_of(spreads: np.ndarray, weights: FilterWeights, level: np.ndarray | float = 0.0) -> np.ndarray:
    """Return the covariance of changes that have these spreads, one for each team's attack."""
    teams, shared = len(spreads), -weights.together * weights.defence_spread
    covariance = np.zeros((2 * teams + 2, 2 * teams + 2))
    covariance[:-2, :-2] = np.kron([[1, shared], [shared, weights.defence_spread**2]], np.diag(spreads**2))
    covariance[-2:, -2:] = np.eye(2) * level**2
    return covariance


def first_strengths(teams: int, weights: FilterWeights = WEIGHTS) -> LeagueRatings:
    covariance = covariance_of(np.full(teams, weights.unknown_spread), weights, FIRST_LEVEL_SPREAD)
    mean = np.append(np.zeros(2 * teams), FIRST_LEVEL)
    return LeagueRatings(mean, covariance, np.full((2, teams), np.nan), weights=weights)


def after_summer(
    last: LeagueRatings, was: Sequence[int], years: int, shows_who_is_new: bool
) -> LeagueRatings:
    """Carry ratings into a new season. `was` has each team's place in the last season's list, or -1."""
    weights, before, teams = last.weights, last.teams, len(was)
    places = np.array(was)
    stayed = places >= 0
    # Ratings are centred on the league, whose level takes up the difference.
    centring = np.eye(len(last.mean))
    centring[:-2, :-2] -= np.kron(np.eye(2), np.full((before, before), 1 / before))
    centring[-2, :-2] = 1 / before
    kept = centring[np.r_[places, places + before, -2, -1]] * np.r_[stayed, stayed, 1, 1][:, None]
    mean, carried = kept @ last.mean, weights.carry_over**years

    ratings = mean[:-2].reshape(2, teams)
    long_run = np.where(np.isnan(last.long_run[:, places]), ratings, (last.long_run[:, places] + ratings) / 2)
    ratings = carried * (ratings + weights.history * (long_run - ratings))
    newcomer = [[weights.promoted_attack], [weights.promoted_defence]] if shows_who_is_new else 0.0
    is_promoted = shows_who_is_new and years == 1
    spreads = np.where(
        stayed,
        min(weights.summer_spread * years**0.5, weights.unknown_spread),
        weights.promoted_spread if is_promoted else weights.unknown_spread,
    )
    return replace(
        last,
        mean=np.append(np.where(stayed, ratings, newcomer), mean[-2:]),
        covariance=carried**2 * kept @ last.covariance @ kept.T
        + covariance_of(spreads, weights, 3 * WEEKLY_LEVEL_SPREAD),
        long_run=np.where(stayed, long_run, newcomer if is_promoted else np.nan),
        day=np.nan,
    )


def design_of(sides: np.ndarray, teams: int) -> np.ndarray:
    """Mark, for each side of each match, its own attack and its opponent's defence among the ratings."""
    ratings = np.eye(2 * teams + 2)
    return np.asarray(ratings[sides] + ratings[teams + sides[:, ::-1]])


def _batches(sides: np.ndarray) -> Iterator[slice]:
    """Split matches into runs in which no team plays twice. A later match never changes an earlier run."""
    start, busy = 0, set[int]()
    for at, pair in enumerate(sides.tolist()):
        if not busy.isdisjoint(pair):
            yield slice(start, at)
            start, busy = at, set()
        busy.update(pair)
    if busy:
        yield slice(start, len(sides))


class Learning:
    """A season's results, learned in order. It gives the strengths after any number of them."""

    def __init__(self, start: LeagueRatings, results: Results) -> None:
        self._results, weights = results, start.weights
        self._is_rated = ~np.isnan(results.performances)
        self._design = design_of(results.sides, start.teams)
        self._design[..., -2] = self._is_rated
        self._design[..., -1] = self._is_rated * results.has_host[:, None] * _HALVES
        self._weekly = covariance_of(
            np.full(start.teams, weights.weekly_spread), weights, WEEKLY_LEVEL_SPREAD
        )
        self._steps = {0: start}
        self.rates = np.empty(results.goals.shape)  # The goals expected before each match.
        for batch in _batches(results.sides):
            self._steps[batch.stop], self.rates[batch] = self._learn(self._steps[batch.start], batch)

    def after(self, count: int) -> LeagueRatings:
        done = max(each for each in self._steps if each <= count)
        return self._steps[done] if done == count else self._learn(self._steps[done], slice(done, count))[0]

    def _learn(self, before: LeagueRatings, batch: slice) -> tuple[LeagueRatings, np.ndarray]:
        sides, has_host, days, goals, performances = (each[batch] for each in self._results)
        weights, is_rated = before.weights, self._is_rated[batch].ravel()
        design, rates = self._design[batch].reshape(len(is_rated), -1), before.rates(sides, has_host)
        weeks = (days[0] - before.day) / 7
        covariance = before.covariance + self._weekly * (weeks if weeks >= 0 else 1)

        # A match of which only the score is held is learned from its goals, which are far noisier.
        expected = np.where(is_rated, np.exp(design @ before.mean), rates.ravel())
        seen = np.where(is_rated, performances.ravel(), goals.ravel())
        variance = np.where(is_rated, weights.noise, 1.0) / expected
        linked = design @ covariance
        total, home = linked @ design.T + np.diag(variance), np.arange(0, len(seen), 2)
        shared = weights.shared_noise * is_rated[::2] * np.sqrt(variance[::2] * variance[1::2])
        total[home, home + 1] += shared
        total[home + 1, home] += shared
        gain = np.linalg.inv(total) @ linked

        extra = goals - rates
        level = before.level[0] + max(LEAST_STEPS[0], 1 / (200 + before.goals_seen)) * extra.sum()
        edge_step = max(LEAST_STEPS[1], 2 / (1000 + before.goals_seen))
        after = LeagueRatings(
            before.mean + np.minimum(seen / expected - 1, MOST_SURPRISE) @ gain,
            covariance - linked.T @ gain,
            before.long_run,
            (level, before.level[1] + edge_step * ((extra[:, 0] - extra[:, 1]) @ has_host)),
            before.goals_seen + goals.sum(),
            days[0],
            weights,
        )
        return after, rates
