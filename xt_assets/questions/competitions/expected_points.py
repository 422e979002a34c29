"""The points that a match's chances were worth: three times the chance of winning, plus that of a draw."""

from collections.abc import Sequence
from itertools import accumulate
from math import exp, factorial

MOST_GOALS = 20


def goals_from_chances(chances: Sequence[float]) -> list[float]:
    """How likely 0, 1, 2... goals are, if each chance is taken or missed by itself."""
    goals = [1.0]
    for chance in chances:
        goals = [
            same * (1 - chance) + fewer * chance for same, fewer in zip([*goals, 0], [0, *goals], strict=True)
        ]
    return goals


def goals_from_total(xg: float) -> list[float]:
    """The same where only the match's xG is known, by Poisson's law."""
    return [exp(-xg) * xg**goals / factorial(goals) for goals in range(MOST_GOALS)]


def expected_points(own: Sequence[float], other: Sequence[float]) -> float:
    """From each side's chances of 0, 1, 2... goals."""
    level = [*other, *[0.0] * len(own)]
    fewer = accumulate(level, initial=0.0)
    return sum(chance * (3 * below + same) for chance, below, same in zip(own, fewer, level, strict=False))
