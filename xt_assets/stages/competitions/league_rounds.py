"""Which round each of a league's matches belongs to, where the provider does not say.

Matches are read in order of play, and a round's number depends only on what came before it. So new matches
renumber nothing. A match that was moved goes to the round in which neither of its teams played.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta
from itertools import count
from statistics import median

from xt_assets.stages.competitions.fixtures import Fixture, in_order

# Thursday night to Tuesday night.
LONGEST_ROUND = timedelta(days=5, hours=4)
# A clear day parts a midweek from a weekend.
LONGEST_PAUSE = timedelta(hours=38)
# How long to look for a way to fit every moved match in.
MOST_TRIES = 500
# How many of the latest rounds show whether ids follow the schedule.
ROUNDS_OF_IDS = 12
MIDWEEK = (1, 2, 3)
# Rounds that change places, as for a cup final, are all played within this time.
LONGEST_SWAP = timedelta(days=11)


def runs_of_days(fixtures: Sequence[Fixture]) -> list[Sequence[Fixture]]:
    """Split matches, in order of play, into the fullest and shortest runs of days in which no team plays twice."""
    best = [(0.0, 0)]
    for end in range(1, len(fixtures) + 1):
        seen: set[int] = set()
        choices = []
        for start in reversed(range(end)):
            length = fixtures[end - 1].kickoff - fixtures[start].kickoff
            pause = fixtures[min(start + 1, end - 1)].kickoff - fixtures[start].kickoff
            if seen & fixtures[start].teams or length > LONGEST_ROUND or pause > LONGEST_PAUSE:
                break
            seen |= fixtures[start].teams
            days = length / timedelta(days=1)
            choices.append((best[start][0] + (end - start) ** 2 * (1 - days**2 / 150), start))
        best.append(max(choices))
    spells, end = [], len(fixtures)
    while end:
        spells.append(fixtures[best[end][1] : end])
        end = best[end][1]
    return spells[::-1]


def _is_weekend(spell: Sequence[Fixture]) -> bool:
    return any(fixture.kickoff.weekday() >= 5 for fixture in spell)


def _free_weekends(before: Sequence[Fixture], after: Sequence[Fixture]) -> int:
    """Count the weekends that lie wholly between two runs of matches, and that neither of them belongs to."""
    last, first = before[-1].kickoff.date(), after[0].kickoff.date()
    # Friday's and Monday's matches belong to their weekend.
    return sum((last + timedelta(days)).weekday() == 5 for days in range(2, (first - last).days - 2))


class _Season:
    def __init__(self, per_round: int, *, needs_gap: bool = True) -> None:
        self.per_round = per_round
        self.needs_gap = needs_gap  # Whether ids can skip a round only where the calendar does.
        self.ids_from = 0  # The round from which ids have agreed with the calendar.
        self.spells: dict[int, Sequence[Fixture]] = {}  # The one that opened each round.
        self.playing: dict[int, set[int]] = {}  # Each round's teams.
        self.round_of: dict[Fixture, int] = {}
        self.moved: list[Fixture] = []  # Those that are, or may be, out of their round's days.
        self.latest = 0
        self.first_id: tuple[int, int] | None = None  # Whether ids rise or fall, and where they begin.

    def _read_ids(self) -> None:
        """Most providers number matches as they were first scheduled. That is trusted while it holds."""
        self.first_id = None
        recent = [each for each in self.spells.items() if each[0] >= self.ids_from][-ROUNDS_OF_IDS:]
        for sign in (1, -1) if len(recent) > 1 else ():
            offsets = sorted(
                sign * fixture.match_id - (number - 1) * self.per_round
                for number, spell in recent
                for fixture in spell
            )
            fitting, first = max(
                (bisect_left(offsets, each + self.per_round) - at, each) for at, each in enumerate(offsets)
            )
            if fitting >= 0.8 * len(offsets):
                self.first_id = sign, first

    def _by_id(self, fixture: Fixture) -> int | None:
        if self.first_id is None:
            return None
        sign, first = self.first_id
        return (sign * fixture.match_id - first) // self.per_round + 1

    def _put(self, fixture: Fixture, number: int) -> None:
        self.playing.setdefault(number, set()).update(fixture.teams)
        self.round_of[fixture] = number

    def _take(self, fixture: Fixture) -> None:
        if fixture in self.round_of:
            self.playing[self.round_of.pop(fixture)] -= fixture.teams

    def _gaps(self, fixture: Fixture) -> list[int]:
        """The rounds that lack both teams, the likeliest first: by its id, the fullest, and the latest."""
        free = [number for number, teams in self.playing.items() if teams.isdisjoint(fixture.teams)]
        return sorted(free, key=lambda n: (n != self._by_id(fixture), -len(self.playing[n]), -n))

    @property
    def _usual(self) -> float:
        """How many of a round's matches are usually held."""
        return median([*map(len, self.spells.values())] or [0])

    @property
    def _is_held_in_full(self) -> bool:
        return self._usual >= 0.85 * self.per_round

    def _scheduled_as(self, spell: Sequence[Fixture]) -> int | None:
        """The round that the ids of most of its matches point to, if that is near."""
        number, agreed = Counter(map(self._by_id, spell)).most_common(1)[0]
        is_clear = agreed >= max(0.7 * len(spell), self._usual / 2, 2)
        return number if number and is_clear and 0 < number <= self.latest + 4 else None

    def _is_round(self, spell: Sequence[Fixture]) -> bool:
        """Or else it is a few moved matches, which are mostly played in midweek and fit earlier gaps."""
        usual, is_weekend = self._usual, _is_weekend(spell)
        # A season may open with a match or two, ahead of the rest of its first round.
        is_opening = len(self.spells) == 1 and spell[-1].kickoff - self.spells[1][0].kickoff <= LONGEST_ROUND
        if is_opening and all(map(self._gaps, spell)):
            return False
        if not self._is_held_in_full:
            return len(spell) > usual / (4 if is_weekend else 2.5)
        new = sum(not self._gaps(fixture) for fixture in spell)
        if is_weekend:
            return len(spell) > 0.7 * usual or (new > 0 and len(spell) >= 0.3 * usual)
        return new >= 0.5 * usual

    def _can_skip_to(
        self, number: int, spell: Sequence[Fixture], coming: Sequence[Sequence[Fixture]]
    ) -> bool:
        """Tell whether the rounds before this one can have been put off, or be missing. Ids alone do not show it."""
        skipped = set(range(self.latest + 1, number)) - set(self.playing)
        if not skipped or not self.needs_gap or not self._is_held_in_full:
            return True
        soon = (each for each in coming if each[0].kickoff - spell[0].kickoff <= LONGEST_SWAP)
        if skipped <= set(map(self._scheduled_as, soon)):
            return True
        before = max(self.spells.values(), key=lambda each: each[-1].kickoff)
        return len(skipped) <= 2 * _free_weekends(before, spell)

    def _number(self, spell: Sequence[Fixture], coming: Sequence[Sequence[Fixture]]) -> int | None:
        """Return the number of the round that these matches open, if they do."""
        scheduled = self._scheduled_as(spell)
        if scheduled is not None and scheduled not in self.playing:
            if self._can_skip_to(scheduled, spell, coming):
                return scheduled
            self.ids_from = self.latest + 1
        if all(scheduled in self._gaps(fixture) for fixture in spell) or not self._is_round(spell):
            return None
        return next(number for number in count(self.latest + 1) if number not in self.playing)

    def read(self, spells: Sequence[Sequence[Fixture]]) -> "_Season":
        for at, spell in enumerate(spells):
            self._add(spell, self._number(spell, spells[at + 1 : at + 5]))
        self._settle()
        return self

    def _add(self, spell: Sequence[Fixture], number: int | None) -> None:
        if number is None and len(self.spells) == 1 and len(spell) > len(self.spells[1]):
            self.spells[1] = [*self.spells[1], *spell]
        if number is None:
            self.moved += spell
        else:
            self.playing |= {n: set() for n in range(self.latest + 1, number) if n not in self.playing}
            for fixture in spell:
                self._put(fixture, number)
            self.moved += [each for each in spell if each.kickoff.weekday() in MIDWEEK and _is_weekend(spell)]
            self.spells[number], self.latest = spell, number
            self._read_ids()
        for fixture in self.moved:
            if fixture not in self.round_of and (gaps := self._gaps(fixture)):
                self._put(fixture, gaps[0])

    def _refit(self, fixtures: list[Fixture], before: Mapping[Fixture, int], tries: Iterator[int]) -> bool:
        """Puts them all in gaps, if that can be done, and where they were before if it can."""
        if not fixtures:
            return True
        gaps, fixture = min(((self._gaps(each), each) for each in fixtures), key=lambda pair: len(pair[0]))
        for number in sorted(gaps, key=lambda number: number != before.get(fixture)):
            if next(tries) > MOST_TRIES:
                break
            self._put(fixture, number)
            if self._refit([each for each in fixtures if each != fixture], before, tries):
                return True
            self._take(fixture)
        return False

    def _settle(self) -> None:
        """A match finds no gap if another took it by mistake, or if it was brought forward from a round to come."""
        tries = count()
        for fixture in [each for each in self.moved if each not in self.round_of]:
            before = {each: self.round_of[each] for each in self.moved if each in self.round_of}
            for each in before:
                self._take(each)
            if not self._refit([*before, fixture], before, tries):
                for each, number in before.items():
                    self._put(each, number)
        for fixture in [each for each in self.moved if each not in self.round_of]:
            self._put(fixture, [*self._gaps(fixture), max(self.playing) + 1][0])


def _as_numbered(fixtures: Sequence[Fixture], per_round: int) -> _Season | None:
    """The rounds of a whole fixture list whose ids run through them one after another."""
    by_id = sorted(fixtures)
    by_id = by_id if by_id[0].kickoff < by_id[-1].kickoff else by_id[::-1]
    season = _Season(per_round)
    for number, first in enumerate(range(0, len(by_id), per_round), 1):
        own = by_id[first : first + per_round]
        if len(frozenset[int]().union(*(each.teams for each in own))) < 2 * per_round:
            return None
        season.round_of |= dict.fromkeys(own, number)
        season.spells[number], season.latest = max(runs_of_days(in_order(own)), key=len), number
    return season


def league_rounds(
    fixtures: Sequence[Fixture], per_round: int, rounds: int
) -> tuple[dict[int, int], set[int]]:
    """Each match's round, from 1, and the matches played outside their round's days.

    `per_round` is how many matches a whole round has, and `rounds` how many rounds a whole season has.
    """
    spells = runs_of_days(in_order(fixtures))
    season = _Season(per_round).read(spells)
    # A midweek round that is not held leaves no gap, but the season then ends a round short.
    if season.ids_from and season.latest < rounds:
        by_ids = _Season(per_round, needs_gap=False).read(spells)
        season = by_ids if by_ids.latest == rounds else season
    # So many matches were moved that the dates mislead.
    if len(season.playing) * per_round > len(fixtures) == per_round * rounds:
        season = _as_numbered(fixtures, per_round) or season
    # The first match or two of a new round look like moved ones, until the rest are played.
    if spells and season.round_of[spells[-1][0]] == season.latest + 1:
        season.spells.setdefault(season.latest + 1, spells[-1])
    days = {
        n: (each[-1].kickoff - LONGEST_ROUND, each[0].kickoff + LONGEST_ROUND)
        for n, each in season.spells.items()
    }
    moved = {
        fixture.match_id
        for fixture, n in season.round_of.items()
        if n not in days or not days[n][0] <= fixture.kickoff <= days[n][1]
    }
    return {fixture.match_id: number for fixture, number in season.round_of.items()}, moved
