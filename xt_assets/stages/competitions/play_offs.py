"""Where a league's regular season ends, and how long it is."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta
from statistics import median
from typing import NamedTuple

from xt_assets.stages.competitions.fixtures import (
    Fixture,
    longest_even_start,
    matches_by_team,
    meetings_by_pair,
    teams_of,
)
from xt_assets.stages.competitions.stage_names import is_knockout

HOME_AND_AWAY = 2
# No team plays more in any league's play-offs.
MOST_PLAY_OFFS = 8
# No league in which all meet twice has more teams.
MOST_TEAMS = 24
# A season whose last match is this near the end of its calendar was not stopped half-way.
CLOSING_WEEKS = timedelta(days=100)


class Length(NamedTuple):
    meetings: int | None  # How often two teams meet, if all pairs meet equally often.
    matches_per_team: int
    is_assumed: bool


def _dwindling_end(fixtures: list[Fixture]) -> list[Fixture]:
    """Return the matches that a few teams play among themselves after all have played equally often."""
    even = longest_even_start(fixtures)
    rest, teams = fixtures[len(even) :], len(teams_of(fixtures))
    played = matches_by_team(rest)
    if not rest or 2 * len(even) < teams * (teams - 1):
        return []
    is_few = teams - len(played) >= max(2, teams / 4) and max(played.values()) <= MOST_PLAY_OFFS
    # In a knockout, the last match is between teams that have come through others.
    has_rounds = all(any(team in each.teams != rest[-1].teams for each in rest) for team in rest[-1].teams)
    return rest if is_few and has_rounds else []


def _extra_meetings(fixtures: list[Fixture], meetings: int, is_known: bool) -> list[Fixture]:
    """Return the closing matches, from the first in which two teams meet once too often or a visitor plays."""
    played = matches_by_team(fixtures)
    usual = median(played.values())
    visitors = {team for team, count in played.items() if count <= 4 and usual >= 20}
    met, extra = Counter[frozenset[int]](), []
    for fixture in fixtures:
        met[fixture.teams] += 1
        if met[fixture.teams] > meetings or fixture.teams & visitors or fixture.has_extra_time:
            extra.append(fixture)
    if not extra:
        return []
    rest, members = fixtures[fixtures.index(extra[0]) :], len(played) - len(visitors)
    # If nearly every team meets another once more, the league has simply begun another cycle.
    is_cycle = len(teams_of(rest) - visitors) > 0.75 * members and (members > 6 or len(rest) > members + 1)
    if len(extra) < 0.6 * len(rest) or (is_cycle and not is_known) or members <= 2:
        return [each for each in extra if each.has_extra_time]
    return rest


def play_offs(fixtures: list[Fixture], meetings: int | None) -> list[Fixture]:
    """Return the matches that earn no points. The fixtures are in order of play, and `meetings` is given if known."""
    if all(each.stage for each in fixtures) or any(is_knockout(each.stage) for each in fixtures):
        return [each for each in fixtures if is_knockout(each.stage)]
    dated = [each for each in fixtures if each.is_dated]
    if len(dated) < len(fixtures) / 2:
        return [each for each in fixtures if each.has_extra_time and not each.stage]
    found = _extra_meetings(dated, meetings or HOME_AND_AWAY, is_known=bool(meetings))
    if not meetings:
        found = max(found, _dwindling_end(dated), key=len)
    return [each for each in found if not each.stage]


def season_length(
    regular: Sequence[Fixture], teams: int, meetings: int | None, *, has_ended: bool, closes: date
) -> Length:
    """Work out how many matches each team has. `has_ended` says that play-offs or a fixture list show the end."""
    if meetings:
        return Length(meetings, meetings * (teams - 1), is_assumed=False)
    met, played = meetings_by_pair(regular), matches_by_team(regular)
    most, most_met = max(played.values(), default=0), max(met.values(), default=0)
    last = max((each.kickoff.date() for each in regular if each.is_dated), default=date.min)
    is_level = len(set(played.values())) == 1 and teams > 2
    is_over = has_ended or closes - last <= CLOSING_WEEKS
    if is_level and most == most_met * (teams - 1) and (most_met > 1 or is_over):
        return Length(most_met, most, is_assumed=False)
    if most_met <= HOME_AND_AWAY and teams <= MOST_TEAMS and not (is_level and has_ended):
        return Length(HOME_AND_AWAY, HOME_AND_AWAY * (teams - 1), is_assumed=True)
    if most == most_met * (teams - 1):
        return Length(most_met, most, is_assumed=True)
    return Length(None, most, is_assumed=not (is_level and has_ended))
