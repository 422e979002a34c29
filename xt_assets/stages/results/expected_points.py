"""The points that a match's chances were worth: three times the chance of winning, plus that of a draw."""

from collections.abc import Sequence
from itertools import accumulate
from math import exp, factorial

import polars as pl

MOST_GOALS = 20
_SIDE = ("source", "match_id", "team_id")


def goals_from_chances(chances: Sequence[float]) -> list[float]:
    """Return how likely 0, 1, 2... goals are, if each chance is taken or missed by itself."""
    goals = [1.0]
    for chance in chances:
        goals = [
            same * (1 - chance) + fewer * chance for same, fewer in zip([*goals, 0], [0, *goals], strict=True)
        ]
    return goals


def goals_from_total(xg: float) -> list[float]:
    """Return the same where only the match's xG is known, by Poisson's law."""
    return [exp(-xg) * xg**goals / factorial(goals) for goals in range(MOST_GOALS)]


def expected_points(own: Sequence[float], other: Sequence[float]) -> float:
    """Return a side's expected points, from each side's chances of 0, 1, 2... goals."""
    level = [*other, *[0.0] * len(own)]
    fewer = accumulate(level, initial=0.0)
    return sum(chance * (3 * below + same) for chance, below, same in zip(own, fewer, level, strict=False))


def _chances(shots: pl.DataFrame) -> dict[tuple[str, int, int], list[float]]:
    """Return the chance of a goal from each of a team's attacks, which yields at most one however many shots it has."""
    attacks: dict[tuple[str, int, int], dict[object, float]] = {}
    valued = shots.filter(pl.col("result") != "own_goal").filter(pl.col("xg").is_not_null().all().over(_SIDE))
    for shot in valued.sort("action_no").select(*_SIDE, "possession_no", "minute", "xg").iter_rows():
        possession, minute, xg = shot[3:]
        # Where no possessions are recorded, an attack is a team's shots in one minute.
        misses, attack = attacks.setdefault(shot[:3], {}), possession or minute
        misses[attack] = misses.get(attack, 1.0) * (1 - xg)
    return {side: sorted(round(1 - miss, 9) for miss in misses.values()) for side, misses in attacks.items()}


def with_expected_points(sides: pl.DataFrame, shots: pl.DataFrame) -> pl.DataFrame:
    """Add `expected_points` to the rows of `team_matches`. It is null unless both teams have xG."""
    chances = _chances(shots)
    goals = {
        side: goals_from_chances(chances[side]) if side in chances else goals_from_total(xg)
        for side, xg in zip(sides.select(_SIDE).rows(), sides["xg"], strict=True)
        if xg is not None
    }
    pairs = (
        (goals.get((source, match, team)), goals.get((source, match, opponent)))
        for source, match, team, opponent in sides.select(*_SIDE, "opponent_id").rows()
    )
    points = [expected_points(own, other) if own and other else None for own, other in pairs]
    return sides.with_columns(expected_points=pl.Series(points, dtype=pl.Float64))
