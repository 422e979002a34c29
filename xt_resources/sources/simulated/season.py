"""A simulated league-season: its fixtures, and the matches played."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from random import Random

from xt_resources.competitions import is_split
from xt_resources.sources.simulated.feed import match_centre_data
from xt_resources.sources.simulated.play import Play
from xt_resources.sources.simulated.squads import Team, league_number, league_teams
from xt_resources.sources.simulated.truth import Truth

MAX_TEAMS = 32  # A match's number within its season has three digits.


@dataclass(frozen=True)
class Match:
    """A fixture. It is played when its `json`, `truth` or `score` is first asked for."""

    id: int
    round: int  # From 1.
    kickoff: datetime
    home: Team
    away: Team
    seed: int

    @cached_property
    def _play(self) -> Play:
        return Play(self.home, self.away, Random(f"{self.id} {self.seed}")).match()

    @property
    def json(self) -> bytes:
        """WhoScored's bare `matchCentreData`."""
        play = self._play
        return match_centre_data(play.home, play.away, play.events, play.truth.half_seconds, self.kickoff)

    @property
    def truth(self) -> Truth:
        return self._play.truth

    @property
    def score(self) -> tuple[int, int]:
        return sum(self._play.home.goals), sum(self._play.away.goals)


def simulate_season(
    league: str, season: str, teams: int = 20, seed: int = 0, rounds: int | None = None
) -> list[Match]:
    """Every team plays every other at home and away; `rounds` stops the season early.

    The squads and fixtures follow from the league and season, and `seed` changes only the luck.
    """
    if not 2 <= teams <= MAX_TEAMS:
        raise ValueError(f"A simulated league has 2 to {MAX_TEAMS} teams, not {teams}.")
    year, schedule = int(season[:4]), list(_rounds(teams))
    first_id = (league_number(league) * 1000 + (2 * year + is_split(season)) % 1000) * 1000
    opening = datetime(year, 8, 8, 15) if is_split(season) else datetime(year, 2, 20, 15)
    opening += timedelta((5 - opening.weekday()) % 7)
    autumn, spring = (league_teams(league, season, teams, after_winter=late) for late in (False, True))
    matches: list[Match] = []
    for index, pairs in enumerate(schedule[:rounds]):
        # Saturdays over forty weeks, with midweek rounds only if those are too few.
        day = 280 * index // (len(schedule) - 1)
        kickoff = opening + timedelta(day - day % 7 if len(schedule) <= 41 else day)
        clubs = autumn if index < len(schedule) / 2 else spring
        for home, away in pairs:
            matches.append(Match(first_id + len(matches), index + 1, kickoff, clubs[home], clubs[away], seed))
    return matches


def _rounds(teams: int) -> Iterator[list[tuple[int, int]]]:
    """A double round robin by the circle method. With an odd number of teams, one rests each round."""
    last = teams - 1 + teams % 2
    for leg in (0, 1):
        for turn in range(last):
            pairs = [(turn, last) if turn % 2 else (last, turn)]
            pairs += [
                ((turn + step) % last, (turn - step) % last)
                if step % 2
                else ((turn - step) % last, (turn + step) % last)
                for step in range(1, (last + 1) // 2)
            ]
            yield [(b, a) if leg else (a, b) for a, b in pairs if teams not in (a, b)]
