"""The final table of every run at once, by the league's tie-breaks."""

from collections.abc import Sequence

import numpy as np

from xt_assets.stages.competitions import AGAIN, BETWEEN


def _amounts(name: str, home: np.ndarray, away: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return what each match adds for the home team and for the away team, from their goals."""
    if name == "points":
        level = (home == away).view(np.int8)
        return 3 * (home > away).view(np.int8) + level, 3 * (home < away).view(np.int8) + level
    if name == "goal_difference":
        return home - away, away - home
    own = (home, away) if name.endswith("goals") else (home > away, home < away)
    return (np.zeros_like(own[0]), own[1]) if name.startswith("away") else own


def _teams_ahead(marks: np.ndarray) -> np.ndarray:
    ahead = np.zeros(marks.shape, np.int8)
    for own in marks:
        ahead += (own > marks).view(np.int8)
    return ahead


class FinalTables:
    """The results so far, with each run's scores in the matches that are left."""

    def __init__(self, teams: int, sides: np.ndarray, scores: np.ndarray, drawn: np.ndarray) -> None:
        """`sides` has the played matches and then the rest. `scores` is by match and side, and `drawn` by side,
        match and run."""
        self._teams, self._sides, self._drawn = teams, sides, drawn
        self._scores = scores.T.clip(max=100).astype(np.int8)
        self._takes_part = (sides.T[:, None] == np.arange(teams)[:, None]).astype(np.float32)

    def totals(self, name: str, runs: np.ndarray | None = None) -> np.ndarray:
        """Add something up over the season, by team and run."""
        played, (home, away) = self._scores.shape[1], self._takes_part
        drawn = self._drawn if runs is None else self._drawn.take(runs, axis=2)
        known, rest = _amounts(name, *self._scores), _amounts(name, *drawn)
        total = (home[:, :played] @ known[0] + away[:, :played] @ known[1])[:, None]
        # One side's margin is the other's, reversed, which halves the work.
        parts = [(home - away, rest[0])] if name == "goal_difference" else [(home, rest[0]), (away, rest[1])]
        for own, amounts in parts:
            total = total + own[:, played:] @ amounts.astype(np.float32)
        return np.asarray(total, np.int32)

    def _totals_between(self, name: str, among: np.ndarray, runs: np.ndarray) -> np.ndarray:
        """Add it up over the matches between teams that have the same place in `among`."""
        played, totals = self._scores.shape[1], np.zeros(among.size)
        match, run = np.divmod(
            np.flatnonzero(among[self._sides[:, 0]] == among[self._sides[:, 1]]), len(runs)
        )
        rest = match.searchsorted(played)
        goals = np.hstack(
            [self._scores[:, match[:rest]], self._drawn[:, match[rest:] - played, runs[run[rest:]]]]
        )
        for team, amount in zip(self._sides[match].T, _amounts(name, *goals), strict=True):
            totals += np.bincount(team * len(runs) + run, amount, among.size)
        return totals.astype(np.int32).reshape(among.shape)

    def places(self, points: np.ndarray, tie_breaks: Sequence[str]) -> np.ndarray:
        """Return how many teams finish above each, by team and run. Lots part those that no rule does."""
        ahead = _teams_ahead(points)
        among = ahead.copy()

        def with_ties() -> np.ndarray:
            return np.flatnonzero(ahead.sum(axis=0) < self._teams * (self._teams - 1) // 2)

        def part(runs: np.ndarray, amounts: np.ndarray) -> None:
            ahead[:, runs] = _teams_ahead(amounts - 100_000 * ahead.take(runs, axis=1).astype(np.int32))

        at = 0
        while at < len(tie_breaks) and len(runs := with_ties()):
            step, at = tie_breaks[at], at + 1
            if step == AGAIN:
                if (among[:, runs] != ahead[:, runs]).any():
                    among, at = ahead.copy(), 0
            elif step.startswith(BETWEEN):
                part(runs, self._totals_between(step.removeprefix(BETWEEN), among.take(runs, axis=1), runs))
            elif (
                2 * len(runs) > ahead.shape[1]
            ):  # Picking out so many runs would take longer than adding up all.
                part(runs, self.totals(step).take(runs, axis=1))
            else:
                part(runs, self.totals(step, runs))
        runs = with_ties()
        lots = np.tile(np.arange(self._teams)[:, None], len(runs))
        part(runs, np.random.default_rng(0).permuted(lots, axis=0))
        return ahead
