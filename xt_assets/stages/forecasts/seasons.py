"""A league's seasons as a forecast sees them: who is in each, what has been played and what is left."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np

from xt_assets.stages.forecasts.strengths import (
    KNOWN_SEASON,
    WEIGHTS,
    FilterWeights,
    Learning,
    Results,
    after_summer,
    first_strengths,
)
from xt_resources.ids import is_made_up
from xt_resources.names.clubs import join_clubs

Match = Mapping[str, Any]  # A row of `schedule`, with each side's `performance`.
SIDES = ("home", "away")
MOST_TEAMS = 40


@dataclass(frozen=True)
class SeasonSoFar:
    name: str
    format: Mapping[str, Any]  # Its row of `formats`.
    matches: Sequence[Match]

    @cached_property
    def names(self) -> dict[int, str]:
        """Return each team's name by its id, in the order that every array has them."""
        found = {each[f"{side}_team_id"]: each[f"{side}_team"] for each in self.matches for side in SIDES}
        return dict(sorted(found.items()))

    @cached_property
    def places(self) -> dict[int, int]:
        return {team: at for at, team in enumerate(self.names)}

    @cached_property
    def for_points(self) -> list[Match]:
        return [each for each in self.matches if each["is_in_table"]]

    @cached_property
    def members(self) -> list[int]:
        """Return the places of the table's teams. Those that the league has and the data lacks come last."""
        seen = np.unique(self.sides(self.for_points)).tolist()
        unseen = 0 if self.format["is_cup"] else self.format["teams"] - len(seen)
        return [*seen, *range(len(self.names), len(self.names) + unseen)]

    @property
    def size(self) -> int:
        return max(len(self.names), max(self.members, default=0) + 1)

    @cached_property
    def played(self) -> list[Match]:
        """Return the matches with a result, in order of play. Any forecast rests on the first so many of them."""
        held = (each for each in self.matches if each["home_goals"] is not None)
        return sorted(held, key=lambda each: (each["kickoff"] or datetime.max, each["match_id"]))

    def sides(self, matches: Iterable[Match]) -> np.ndarray:
        places = self.places
        pairs = [(places[each["home_team_id"]], places[each["away_team_id"]]) for each in matches]
        return np.array(pairs, int).reshape(-1, 2)

    def has_host(self, matches: Iterable[Match]) -> np.ndarray:
        return np.array([each["is_home_known"] and not self.format["is_cup"] for each in matches], bool)

    @cached_property
    def results(self) -> Results:
        def both(name: str) -> np.ndarray:
            return np.array([[each[f"{side}_{name}"] for each in self.played] for side in SIDES], float).T

        days = np.array([each["kickoff"] and each["kickoff"].toordinal() for each in self.played], float)
        return Results(
            self.sides(self.played), self.has_host(self.played), days, both("goals"), both("performance")
        )

    def count_by(self, day: date | None) -> int:
        """Count the results up to the end of a day. One with no date could be later, so it is left out."""
        return len(self.played) if day is None else int((self.results.days <= day.toordinal()).sum())

    def rounds(self, until: date | None = None) -> list[tuple[int, date | None, int]]:
        """Return each round's number, its last day and how many results there were by then.

        Round 0 is the season's eve, and the last round has every result up to the day given.
        """
        played, ends = self.played[: self.count_by(until)], {}
        for each in played:
            if each["kickoff"] and each["is_in_table"] and not each["is_moved"]:
                ends[each["round"]] = each["kickoff"].date()
        first = min((each["kickoff"].date() for each in self.matches if each["kickoff"]), default=None)
        numbers = {day: number for number, day in sorted(ends.items())}
        found = [(0, first and first - timedelta(days=1), 0)]
        found += [(numbers[day], day, self.count_by(day)) for day in sorted(numbers)]
        if played:
            latest = found.pop()[0] if ends else max(each["round"] for each in played)
            found.append((latest, played[-1]["kickoff"] and played[-1]["kickoff"].date(), len(played)))
        return found

    @cached_property
    def unlisted(self) -> np.ndarray:
        """Return the home and away teams of the meetings that the format calls for and no match accounts for."""
        met, pairs = Counter(map(tuple, self.sides(self.for_points).tolist())), []
        for one, other in combinations(self.members, 2):
            for _ in range((self.format["meetings"] or 0) - met[one, other] - met[other, one]):
                pairs.append(min((one, other), (other, one), key=met.__getitem__))
                met[pairs[-1]] += 1
        return np.array(pairs, int).reshape(-1, 2)

    @cached_property
    def obstacle(self) -> str | None:
        """Say why its final table cannot be forecast, as the end of a sentence."""
        format_ = self.format
        if format_["is_cup"] or not self.for_points:
            return (
                "it is a cup, and only a league has a final table. xt preview gives the chances in one match"
            )
        if format_["teams"] <= 2:
            return "your data has only two of its teams"
        if self.size > MOST_TEAMS:
            return f"it has more than {MOST_TEAMS} teams"
        if not format_["meetings"] and format_["is_length_assumed"]:
            return (
                "its teams do not all meet equally often, and no fixture list says which matches are left. "
                "If they do, state meetings under [leagues] in xt.toml"
            )
        return None


def _places_before(season: SeasonSoFar, before: SeasonSoFar) -> list[int]:
    """Find each team's place in an earlier season, or -1. One that only a list has so far is found by its name."""
    provided = [each for each in season.played if not each.get("result_from")]
    known = {*before.names, *(each[f"{side}_team_id"] for each in provided for side in SIDES)}
    listed = {team: name for team, name in season.names.items() if team not in known and is_made_up(team)}
    same = (
        join_clubs(season.names.values(), {team: [name] for team, name in before.names.items()})
        if listed
        else {}
    )
    return [
        before.places.get(same.get(name, team) if team in listed else team, -1)
        for team, name in season.names.items()
    ]


def learn_seasons(
    seasons: Iterable[SeasonSoFar], weights: FilterWeights = WEIGHTS
) -> Iterator[tuple[SeasonSoFar, Learning]]:
    """Learn one source's seasons of a league, the earliest first, each from where the last left off."""
    last: tuple[SeasonSoFar, Learning] | None = None
    for season in seasons:
        if last is None:
            start = first_strengths(season.size, weights)
        else:
            before, learned = last
            was = _places_before(season, before)
            start = after_summer(
                learned.after(len(before.played)),
                was + [-1] * (season.size - len(was)),
                max(int(season.name[:4]) - int(before.name[:4]), 1),
                not season.format["is_cup"] and len(before.played) > KNOWN_SEASON * before.size,
            )
        learning = Learning(start, season.results)
        last = (season, learning) if season.played else last
        yield season, learning
