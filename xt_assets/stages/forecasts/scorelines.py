"""Playing matches many times over."""

from functools import lru_cache
from statistics import NormalDist

import numpy as np

from xt_assets.stages.contexg.outcomes import chances, goal_chances
from xt_assets.stages.forecasts.strengths import DRAWS, LeagueRatings, covariance_of, design_of

RUNS = 2000
MATCH_FIGURES = ("home_rate", "away_rate", "home_win", "draw", "away_win")

_GOALS = 11  # No side scores this many in a run.
# Every score, from the heaviest away win to the heaviest home win.
SCORES = np.array(
    sorted(np.ndindex(_GOALS, _GOALS), key=lambda score: (score[0] - score[1], sum(score))), np.int8
)
# A match's fortune is a standard normal number, read off in this many steps between these two ends.
_STEPS, _REACH = 512, 3.2
_WIDTH = 2 * _REACH / _STEPS
_BELOW_STEP = np.array([NormalDist().cdf((step + 0.5) * _WIDTH - _REACH) for step in range(_STEPS)])


def match_figures(rates: np.ndarray) -> np.ndarray:
    """Return each match's `MATCH_FIGURES`."""
    return np.hstack([rates, chances(rates, DRAWS)])


def score_chances(rates: np.ndarray) -> np.ndarray:
    """Return each match's chance of each of `SCORES`."""
    home, away = (goal_chances(rates[:, side], _GOALS - 1)[:, SCORES[:, side]] for side in (0, 1))
    odds = home * away * np.where(SCORES[:, 0] == SCORES[:, 1], DRAWS, 1)
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


@lru_cache(maxsize=4)
def _luck(rows: int, seed: int) -> np.ndarray:
    """Return the same normal numbers every time. Each run has a mirror image, which steadies the averages."""
    half = np.random.default_rng(seed).standard_normal((rows, RUNS // 2), np.float32)
    return np.hstack([half, -half])


def play(strengths: LeagueRatings, sides: np.ndarray, has_host: np.ndarray) -> np.ndarray:
    """Return the goals by side, match and run. `sides` is sorted.

    Each run draws every team's true strength once, so a team that is better than it seems is so all season. A match
    takes its score from one number, made of those strengths and its own luck. A pairing has the same luck in every
    forecast, so that chances move from week to week only because of what happened.
    """
    teams, rates = strengths.teams, strengths.rates(sides, has_host)
    # Drift builds up as the weeks pass, and a third of it tells on the total.
    weeks = 2 * len(sides) / teams
    drift = covariance_of(np.full(teams, strengths.weights.weekly_spread), strengths.weights) * weeks / 3
    root = np.linalg.cholesky((strengths.covariance + drift)[:-2, :-2])
    design = design_of(sides, teams)[..., :-2] * rates[..., None]
    # How far each draw moves the match's margin, in units of the margin's own spread.
    pull = (design[:, 0] - design[:, 1]) @ root / np.sqrt(rates.sum(axis=1, keepdims=True))
    scale = 1 / (_WIDTH * np.sqrt(1 + (pull**2).sum(axis=1, keepdims=True)))

    pairing = sides[:, 0] * teams + sides[:, 1]
    meeting = np.arange(len(sides)) - pairing.searchsorted(pairing)
    fortune = _luck(teams**2 * (int(meeting.max()) + 1), 0)[meeting * teams**2 + pairing]
    fortune += pull.astype(np.float32) @ _luck(2 * teams, 1)
    fortune *= scale.astype(np.float32)
    fortune += _STEPS / 2
    steps = fortune.clip(0, _STEPS - 1, out=fortune).astype(np.int16)

    ends = _BELOW_STEP.searchsorted(score_chances(rates).cumsum(axis=1))
    widths = np.diff(ends, prepend=0).ravel()
    # Both sides' goals are looked up at once, as the two bytes of one number.
    by_step = (
        np.tile(SCORES @ np.array([1, 256], np.int16), len(sides)).repeat(widths).reshape(len(sides), _STEPS)
    )
    for own, chosen in zip(by_step, steps, strict=True):
        chosen[:] = own.take(chosen)
    return np.stack([steps.astype(np.int8), (steps >> 8).astype(np.int8)])


def one_match(
    strengths: LeagueRatings, pair: list[int], *, has_host: bool
) -> tuple[dict[str, float], list[dict[str, float]]]:
    """Return a pairing's figures as `match_forecasts` has them, and every score with its chance, likeliest first."""
    rates = strengths.rates(np.array([pair]), np.array([has_host]))
    scores = sorted(zip(score_chances(rates)[0].tolist(), SCORES.tolist(), strict=True), reverse=True)
    return (
        dict(zip(MATCH_FIGURES, match_figures(rates)[0].tolist(), strict=True)),
        [{"home_goals": home, "away_goals": away, "chance": chance} for chance, (home, away) in scores],
    )
