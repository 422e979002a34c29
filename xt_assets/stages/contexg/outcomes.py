"""The chances of a home win, a draw and an away win, and how they are scored."""

import numpy as np

MOST_GOALS = 20


def goal_chances(rates: np.ndarray, most: int = MOST_GOALS) -> np.ndarray:
    """Return for each Poisson rate the odds of 0, 1, 2... goals. They are in proportion to the chances."""
    goals = np.arange(most + 1)
    return np.asarray(rates[:, None] ** goals / np.cumprod(np.maximum(goals, 1.0)))


def chances(rates: np.ndarray, draws: float = 1.0) -> np.ndarray:
    """From each match's two Poisson rates. `draws` multiplies the odds of a draw."""
    home, away = goal_chances(rates[:, 0]), goal_chances(rates[:, 1])
    home_win = (home[:, 1:] * away.cumsum(axis=1)[:, :-1]).sum(axis=1)
    away_win = (away[:, 1:] * home.cumsum(axis=1)[:, :-1]).sum(axis=1)
    odds = np.column_stack([home_win, draws * (home * away).sum(axis=1), away_win])
    return odds / odds.sum(axis=1, keepdims=True)


def outcomes(goals: np.ndarray) -> np.ndarray:
    """What happened, in the layout of `chances`."""
    return np.sign(goals[:, :1] - goals[:, 1:]) == np.array([1, 0, -1])


def ranked_probability_score(forecast: np.ndarray, happened: np.ndarray) -> np.ndarray:
    return (np.cumsum(forecast - happened, axis=1)[:, :2] ** 2).mean(axis=1)


def log_loss(forecast: np.ndarray, happened: np.ndarray) -> np.ndarray:
    return -np.log(forecast[happened])
