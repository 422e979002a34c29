"""Joining the rows of someone's list to our players, by name, club and birth date. It never guesses between two."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from heapq import nlargest
from itertools import groupby
from typing import Any, NamedTuple

from xt_resources.names.clubs import join_clubs
from xt_resources.names.people import (
    ONE_WORD,
    NameWords,
    name_points,
    name_words,
    run_on,
    telling_words,
)
from xt_resources.names.spelling import run_together

# A row is joined at so many points, if no other player comes within the margin.
ENOUGH, MARGIN = 4.0, 1.0
# The list's club is the player's in its season, or in another, or never was.
_CLUB, _CLUB_ONCE, _OTHER_CLUB = 2.0, 1.0, -1.0
_SAME_BIRTH, _OTHER_BIRTH = 3.0, -4.0
# Many who are never called Silva have it among their names, so a part of a full name counts for less.
_IN_FULL_NAME = -0.5
_YEAR, _YOUNGEST = timedelta(days=366), 13
_NEAREST = 3


class Sought(NamedTuple):
    """A row of a list."""

    names: tuple[str, ...]
    team: str | None = None
    birth_date: date | None = None
    season: str | None = None
    key: str | None = None  # The list's own id for the person, which tells two namesakes from one mover.


class Joined(NamedTuple):
    player_id: int | None
    why: str = ""  # If there is no player.


@dataclass
class _Person:
    name: str = ""
    club: str = ""  # The latest.
    names: set[NameWords] = field(default_factory=set)
    full_names: set[NameWords] = field(default_factory=set)
    spells: set[tuple[int, str]] = field(default_factory=set)  # Each is a team's id and a season.
    birth_date: date | None = None
    born_after: date = date.min + _YEAR
    born_before: date = date.max

    def birth_points(self, born: date | None) -> float:
        if born is None:
            return 0
        if (own := self.birth_date) is None:
            return 0 if self.born_after - _YEAR < born < self.born_before else _OTHER_BIRTH
        if own == born:
            return _SAME_BIRTH
        # Sites often differ in one part of a date, or swap the day and the month.
        alike = (own.year == born.year) + (own.month == born.month) + (own.day == born.day)
        is_swapped = (own.year, own.month, own.day) == (born.year, born.day, born.month)
        return 0 if is_swapped or (alike == 2 and abs(own.year - born.year) < 2) else _OTHER_BIRTH


class _Claim(NamedTuple):
    """A row, and the players who fit it about as well as any, with their points."""

    row: Sought
    rivals: dict[int, float]
    elsewhere: set[int]  # Those of them who never played for the row's club.

    @property
    def points(self) -> float:
        return max(self.rivals.values(), default=0)

    def is_same_person(self, other: "_Claim", player_id: int) -> bool:
        """Tell whether two rows that fit one player may both be that player, as a mover's two rows are."""
        if self.row.key and other.row.key:
            return self.row.key == other.row.key
        ours, theirs = (sorted(name_words(each.row.names[0])) for each in (self, other))
        births = {self.row.birth_date, other.row.birth_date} - {None}
        are_clubs_sound = self.row.team == other.row.team or player_id not in self.elsewhere | other.elsewhere
        return ours == theirs and len(births) < 2 and are_clubs_sound


def _clubs_in(team: str | None) -> list[str]:
    """A mover's row may name two clubs. A number is some site's id, which says nothing."""
    return [part.strip() for part in re.split(" / |[,;]", team or "") if re.search(r"[^\W\d]", part)]


def _triples(words: NameWords) -> set[str]:
    return {padded[at : at + 3] for word in words for padded in [f" {word} "] for at in range(len(word))}


class Roster:
    """Our players, from the rows of `season_squads` with their `season`."""

    def __init__(self, squads: Iterable[Mapping[str, Any]]) -> None:
        self.people: dict[int, _Person] = defaultdict(_Person)
        self._teams: dict[int, list[str]] = defaultdict(list)
        # Players by whatever could bring one to mind: a word, its start, a club or a birth date.
        self._index: dict[object, set[int]] = defaultdict(set)
        self._spells: set[tuple[int, str]] = set()
        for row in sorted(squads, key=lambda row: (row["last_kickoff"], row["team_id"])):
            self._add(row)
        self.people = dict(self.people)
        self.seasons = {season for _, season in self._spells}

    def _add(self, row: Mapping[str, Any]) -> None:
        person = self.people[row["player_id"]]
        person.name, person.club = row["player"], row["team"]
        person.names.add(name_words(row["player"]))
        person.full_names.update(filter(None, [name_words(row["full_name"] or "")]))
        person.spells.add(spell := (row["team_id"], row["season"]))
        person.birth_date = row["birth_date"] or person.birth_date
        person.born_after = max(person.born_after, row["born_after"] or date.min)
        person.born_before = min(person.born_before, row["last_kickoff"].date() - _YOUNGEST * _YEAR)
        self._spells.add(spell)
        if row["team"] not in self._teams[row["team_id"]]:
            self._teams[row["team_id"]].append(row["team"])
        keys = [key for name in person.names | person.full_names for key in self._keys(name)]
        starts = [("start", word[:3]) for name in person.names for word in telling_words(name)]
        for key in (*keys, *starts, row["team_id"], *filter(None, [row["birth_date"]])):
            self._index[key].add(row["player_id"])

    @staticmethod
    def _keys(name: NameWords) -> list[str]:
        return [*(run_together(word) for word in telling_words(name) if len(word) > 1), *run_on(name)]

    def _found_by(self, keys: Iterable[object]) -> set[int]:
        return set().union(*(self._index.get(key, ()) for key in keys))

    def label(self, player_id: int) -> str:
        person = self.people[player_id]
        return f"{person.name} ({person.club}, id {player_id})"

    def nearest(self, row: Sought) -> list[int]:
        """List the players whose names are most like a row's."""
        words = tuple(word for name in row.names for word in telling_words(name_words(name)))
        theirs = _triples(words)

        def likeness(player_id: int) -> tuple[float, int]:
            ours = (_triples(name) for name in self.people[player_id].names)
            return max(len(theirs & own) / len(theirs | own) for own in ours), -player_id

        found = self._found_by([*(("start", word[:3]) for word in words), *map(run_together, words)])
        return nlargest(_NEAREST, found, key=likeness)

    def _club_points(self, person: _Person, row: Sought, clubs: set[int]) -> float:
        if not (spells := {spell for spell in person.spells if spell[0] in clubs}):
            return _OTHER_CLUB if _clubs_in(row.team) else 0
        wanted = {(club, str(row.season)) for club in clubs} & self._spells
        return _CLUB_ONCE if wanted and wanted.isdisjoint(spells) else _CLUB

    def _claim(self, row: Sought, clubs: set[int]) -> _Claim:
        names = [words for words in map(name_words, row.names) if words]
        keys = [key for name in names for key in self._keys(name)]
        points, elsewhere = {}, set()
        is_bare = not clubs and all(len(name) == 1 for name in names)
        for player_id in self._found_by([*keys, *clubs, row.birth_date]) if names else ():
            person = self.people[player_id]
            named = max(
                name_points(name, own) + extra
                for name in names
                for known, extra in ((person.names, 0.0), (person.full_names, _IN_FULL_NAME))
                for own in known
            )
            if is_bare and named == ONE_WORD:  # With no club, `Gabriel` could as well be Gabriel Jesus.
                named += MARGIN / 2
            club = self._club_points(person, row, clubs)
            points[player_id] = named + club + person.birth_points(row.birth_date)
            if club == _OTHER_CLUB:
                elsewhere.add(player_id)
        best = max(points.values(), default=0)
        rivals = {id_: own for id_, own in points.items() if best >= ENOUGH and own > best - MARGIN}
        return _Claim(row, rivals, elsewhere & rivals.keys())

    def join(self, rows: Sequence[Sought]) -> list[Joined]:
        """Join each row to a player. The surest rows go first, and a player whom one has taken is no other's."""
        clubs = join_clubs({name for row in rows for name in _clubs_in(row.team)}, self._teams)
        claims = [
            self._claim(row, {clubs[name] for name in _clubs_in(row.team) if name in clubs})
            for row in dict.fromkeys(rows)
        ]
        joined = _settle(claims)
        by_key = {row.key: player_id for row, player_id in joined.items() if row.key}
        found = {
            claim.row: Joined(player_id)
            if (player_id := joined.get(claim.row, by_key.get(claim.row.key or ""))) is not None
            else Joined(None, self._why_not(claim))
            for claim in claims
        }
        return [found[row] for row in rows]

    def _why_not(self, claim: _Claim) -> str:
        if len(claim.rivals) > 1:
            return f"it fits {len(claim.rivals)} players"
        if claim.rivals:
            return f"another row fits {self.people[min(claim.rivals)].name} as well or better"
        return "no player fits well enough" if claim.row.names else "it has no name"


def _settle(claims: list[_Claim]) -> dict[Sought, int]:
    """Give each row its one rival whom no other row has. A row that had two may have one after a later round."""
    joined: dict[Sought, int] = {}
    taken: dict[int, _Claim] = {}
    disputed: set[int] = set()
    waiting = sorted((claim for claim in claims if claim.rivals), key=lambda claim: -claim.points)
    while True:
        for _, level in groupby(waiting, key=lambda claim: claim.points):
            wanted = defaultdict(list)
            for claim in level:
                free = [
                    id_ for id_ in claim.rivals if id_ not in taken or claim.is_same_person(taken[id_], id_)
                ]
                if len(free) == 1 and claim.rivals[free[0]] >= ENOUGH and free[0] not in disputed:
                    wanted[free[0]].append(claim)
            for player_id, (first, *others) in wanted.items():
                if all(first.is_same_person(other, player_id) for other in others):
                    taken.setdefault(player_id, first)
                    joined |= {claim.row: player_id for claim in (first, *others)}
                else:
                    disputed.add(player_id)
        before, waiting = len(waiting), [claim for claim in waiting if claim.row not in joined]
        if len(waiting) == before:
            return joined
