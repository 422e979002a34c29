"""The order of teams that are level on points, by each competition's rules."""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import NamedTuple


class Side(NamedTuple):
    """One team's part in a match."""

    team_id: int
    opponent_id: int
    goals_for: int
    goals_against: int

    @property
    def points(self) -> int:
        return 3 if self.goals_for > self.goals_against else int(self.goals_for == self.goals_against)


class Rules(NamedTuple):
    steps: tuple[str, ...]
    words: str
    # Whether those still level after a step that parted others start again, with their own matches alone.
    starts_again: bool = False


_OVERALL, _BETWEEN = ("difference", "goals"), ("points between", "difference between")
_HEAD_TO_HEAD = "their matches against each other, once all are played, and then goal difference"
GOAL_DIFFERENCE = Rules((*_OVERALL, *_BETWEEN), "goal difference, and then goals scored")
_ITALY = Rules((*_BETWEEN, *_OVERALL), _HEAD_TO_HEAD)
_SPAIN = _ITALY._replace(starts_again=True)
_UEFA = Rules((*_BETWEEN, "goals between", *_OVERALL), _HEAD_TO_HEAD, starts_again=True)
_FRANCE = Rules(
    ("difference", *_BETWEEN, "goals"), "goal difference, and then their matches against each other"
)
_UEFA_CUPS = ("euro", "womens-euro", "champions-league", "europa-league", "african-cup-of-nations")


def rules_of(league: str, season: str) -> Rules:
    if league in _UEFA_CUPS or (league == "world-cup" and season >= "2026"):
        return _UEFA
    if league == "ligue-1" and season >= "2020":
        return _FRANCE
    return {"la-liga": _SPAIN, "serie-a": _ITALY, "russian-premier-league": _ITALY}.get(
        league, GOAL_DIFFERENCE
    )


def _total(step: str, sides: Sequence[Side]) -> int:
    if step.startswith("points"):
        return sum(side.points for side in sides)
    return sum(side.goals_for - side.goals_against * step.startswith("difference") for side in sides)


def in_table_order(teams: Sequence[int], sides: Collection[Side], rules: Rules, meetings: int) -> list[int]:
    """Teams that nothing parts keep their order. `meetings` is how often two teams meet in a season."""
    own = {team: [side for side in sides if side.team_id == team] for team in teams}

    def order(level: list[int], steps: Sequence[str], among: Collection[int]) -> list[int]:
        if len(level) < 2 or not steps:
            return level
        step, played = steps[0], own
        if "between" in step:
            played = {team: [side for side in own[team] if side.opponent_id in among] for team in among}
            if any(len(each) < meetings * (len(among) - 1) for each in played.values()):
                return order(level, steps[1:], among)
        totals = {team: -_total(step, played[team]) for team in level}
        ordered = []
        for _, group in groupby(sorted(level, key=totals.__getitem__), totals.__getitem__):
            still = list(group)
            again = step == "points" or (rules.starts_again and "between" in step and len(still) < len(level))
            ordered += order(still, rules.steps, still) if again else order(still, steps[1:], among)
        return ordered

    return order(list(teams), ["points"], teams)
