"""A match as the shape of its competition sees it."""

from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

# The kick-off of a match that has no date. Such matches sort last.
UNDATED = datetime.max


class Fixture(NamedTuple):
    match_id: int
    kickoff: datetime
    teams: frozenset[int]
    # The goals and then the shoot-out's goals of each team, if the result is held.
    score: tuple[tuple[int, int, int], ...] = ()
    has_extra_time: bool = False
    # The rest is what the provider states.
    stage: str | None = None
    round: int | None = None
    group: str | None = None

    @property
    def is_dated(self) -> bool:
        return self.kickoff != UNDATED

    @property
    def winner(self) -> int | None:
        """Return the team that won, by a shoot-out if need be."""
        ranked = sorted(self.score, key=lambda side: side[1:])
        return ranked[1][0] if ranked and ranked[0][1:] != ranked[1][1:] else None


class Placing(NamedTuple):
    """Where a match stands in its competition."""

    stage: str | None
    round: int
    round_name: str
    is_in_table: bool = True
    group: str | None = None
    is_numbered: bool = True  # If not, `round` is only its place among the season's rounds.
    is_moved: bool = False


def in_order(fixtures: Iterable[Fixture]) -> list[Fixture]:
    return sorted(fixtures, key=lambda fixture: (fixture.kickoff, fixture.round or 0, fixture.match_id))


def teams_of(fixtures: Iterable[Fixture]) -> frozenset[int]:
    return frozenset(team for fixture in fixtures for team in fixture.teams)


def matches_by_team(fixtures: Iterable[Fixture]) -> Counter[int]:
    return Counter(team for fixture in fixtures for team in fixture.teams)


def meetings_by_pair(fixtures: Iterable[Fixture]) -> Counter[frozenset[int]]:
    return Counter(fixture.teams for fixture in fixtures)


def longest_even_start(fixtures: list[Fixture]) -> list[Fixture]:
    """Return the most matches from the start after which every team has played equally often."""
    played, length = dict.fromkeys(teams_of(fixtures), 0), 0
    for count, fixture in enumerate(fixtures, 1):
        for team in fixture.teams:
            played[team] += 1
        if 2 * count % len(played) == 0 and len(set(played.values())) == 1:
            length = count
    return fixtures[:length]
