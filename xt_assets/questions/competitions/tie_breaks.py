"""The order of teams that are level on points."""

from collections.abc import Callable, Collection, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from xt_assets.questions.words import listed
from xt_assets.stages.competitions import AGAIN, BETWEEN


class Side(NamedTuple):
    """One team's part in a match."""

    team_id: int
    opponent_id: int
    goals_for: int
    goals_against: int
    venue: str | None = None

    @property
    def result(self) -> str:
        lead = self.goals_for - self.goals_against
        return "W" if lead > 0 else "L" if lead < 0 else "D"

    @property
    def points(self) -> int:
        return {"W": 3, "D": 1, "L": 0}[self.result]


_AMOUNTS: dict[str, Callable[[Side], int]] = {
    "points": lambda side: side.points,
    "goal_difference": lambda side: side.goals_for - side.goals_against,
    "goals": lambda side: side.goals_for,
    "away_goals": lambda side: side.goals_for if side.venue == "away" else 0,
    "wins": lambda side: side.result == "W",
    "away_wins": lambda side: side.result == "W" and side.venue == "away",
}


def in_words(tie_breaks: Sequence[str]) -> str:
    """Return such as `goal difference; then points and goals in their matches against each other`."""
    parts = []
    for is_between, steps in groupby(
        (each for each in tie_breaks if each != AGAIN), lambda step: BETWEEN in step
    ):
        names = listed([step.removeprefix(BETWEEN).replace("_", " ") for step in steps])
        parts.append(
            f"{names} in their matches against each other, once all are played" if is_between else names
        )
    return "; then ".join(parts)


def in_table_order(
    teams: Sequence[int],
    sides: Collection[Side],
    tie_breaks: Sequence[str],
    meetings: int,
    deductions: Mapping[int, int] | None = None,
) -> list[int]:
    """Rank the teams. Those that nothing parts keep their order. `meetings` is how often two teams meet."""
    own = {team: [side for side in sides if side.team_id == team] for team in teams}

    def parted(level: list[int], totals: Mapping[int, int]) -> list[list[int]]:
        return [list(each) for _, each in groupby(sorted(level, key=lambda team: -totals[team]), totals.get)]

    def order(level: list[int], steps: Sequence[str], among: list[int]) -> list[int]:
        if len(level) < 2 or not steps:
            return level
        step, played = steps[0], own
        if step == AGAIN:
            return (
                order(level, tie_breaks, level) if len(level) < len(among) else order(level, steps[1:], among)
            )
        if step.startswith(BETWEEN):
            played = {team: [side for side in own[team] if side.opponent_id in among] for team in among}
            if any(len(each) < meetings * (len(among) - 1) for each in played.values()):
                return order(level, steps[1:], among)
        totals = {team: sum(map(_AMOUNTS[step.removeprefix(BETWEEN)], played[team])) for team in level}
        return [team for still in parted(level, totals) for team in order(still, steps[1:], among)]

    points = {
        team: sum(side.points for side in own[team]) - (deductions or {}).get(team, 0) for team in teams
    }
    return [team for level in parted(list(teams), points) for team in order(level, tie_breaks, level)]
