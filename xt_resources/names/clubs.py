"""Joining the clubs that someone else's list names to ours."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from xt_resources.names.spelling import run_together
from xt_resources.names.team_spellings import spellings
from xt_resources.text import slug, word_set

# These words say that it is a football club, and not which.
_FILLERS = word_set(
    "fc afc cf sc ac as ss ssc us cd ud sd rc rcd ca sv vfb vfl tsg fsv ogc osc sco club calcio football "
    "futbol de the and"
)
# With one of these, a club's name is that of another of its teams.
_OTHER_TEAMS = word_set("b ii u17 u18 u19 u20 u21 u23 w women ladies youth reserves academy castilla")

# By results alone, a club and a team must agree in so many matches, and in this share of those on the same days.
_FEWEST_RESULTS, _AGREEING = 3, 0.8

_Words = tuple[str, ...]


class DatedResult(NamedTuple):
    day: int  # Its ordinal.
    home: Any  # A name in a list, and an id in our data.
    away: Any
    score: tuple[int, int]


def _words(name: str) -> _Words:
    words = slug(name[:100]).split("-")
    telling = [word for word in words if word not in _FILLERS and not word.isdigit()]
    return tuple(run_together(word) for word in telling or words if word) or (name,)


def _is_within(short: _Words, long: _Words) -> bool:
    """Tell whether each word of one name begins a word of the other, as `Ath Bilbao` does of `Athletic Bilbao`."""
    return all(
        any(each == word or (len(word) >= 3 and each.startswith(word)) for each in long) for word in short
    )


def _loosely(typed: _Words, ours: Mapping[int, set[_Words]]) -> set[int]:
    if not _OTHER_TEAMS.isdisjoint(typed):
        return set()
    found = {
        id_: [name for name in names if _is_within(typed, name) or set(name) <= set(typed)]
        for id_, names in ours.items()
    }
    # `Espanyol de Barcelona` has two clubs' names in it, and is called by the first.
    leading = {id_ for id_, names in found.items() if any(name[0].startswith(typed[0]) for name in names)}
    return leading or {id_ for id_, names in found.items() if names}


def join_clubs(typed: Iterable[str], teams: Mapping[int, Sequence[str]]) -> dict[str, int]:
    """Give the id of each typed name that can be only one of our teams, whose names `teams` has by id.

    A name that merely resembles a team's is not joined if another of the names fits that team as well or better.
    """
    ours = {id_: set(map(_words, [*names, *spellings(names)])) for id_, names in teams.items()}
    words = {name: _words(name) for name in typed}
    exact = {each: {id_ for id_, names in ours.items() if each in names} for each in set(words.values())}
    joined = {each: min(ids) for each, ids in exact.items() if len(ids) == 1}
    loose = {each: _loosely(each, ours) for each, ids in exact.items() if not ids}
    only = {each: min(ids) for each, ids in loose.items() if len(ids) == 1}
    claims = [*joined.values(), *only.values()]
    joined |= {each: id_ for each, id_ in only.items() if claims.count(id_) == 1}
    return {name: joined[each] for name, each in words.items() if each in joined}


def join_by_results(
    listed: Sequence[DatedResult], ours: Sequence[DatedResult], named: Mapping[str, int]
) -> dict[str, int]:
    """Add to the clubs joined by name those that had a team's results on its days. Results outrank a name.

    One result is enough for a club that no name has joined, if its opponent is known.
    """
    by_day = defaultdict(list)
    for match in ours:
        for day in (match.day - 1, match.day, match.day + 1):
            by_day[day].append(match)
    met, agreed, vouched = Counter[tuple[str, int]](), Counter[tuple[str, int]](), set()
    for row in listed:
        for match in by_day[row.day]:
            met.update((name, team) for name in (row.home, row.away) for team in (match.home, match.away))
            sides = (row.home, match.home), (row.away, match.away)
            for own, (opponent, its_team) in (sides, sides[::-1]) if row.score == match.score else ():
                agreed[own] += 1
                if own[0] not in named and named.get(opponent) == its_team:
                    vouched.add(own)
    fitting = defaultdict(list)
    for (name, team), count in agreed.items():
        if count >= _AGREEING * met[name, team] and (count >= _FEWEST_RESULTS or (name, team) in vouched):
            fitting[name].append(team)
    return dict(named) | {name: teams[0] for name, teams in fitting.items() if len(teams) == 1}
