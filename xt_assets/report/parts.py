"""The site is written in parts, each for a league-season, a ranking or the whole home."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum
from typing import Any, NamedTuple

from xt_assets.questions.database import Database


class Span(Enum):
    LEAGUE_SEASON = "league-season"
    RANKING = "ranking"  # The leagues of a season, or one tournament.
    HOME = "home"


LEAGUE_SEASON, RANKING, HOME = Span


class PartScope(NamedTuple):
    """The leagues and season that a part is written for. `reading.py` says which rows it may read."""

    ranking: str = ""  # As in a page's address.
    season: str = ""
    leagues: tuple[str, ...] = ()
    has_events: bool = False
    other_seasons: tuple[str, ...] = ()  # Those that the part has said that it also reads.

    @property
    def league(self) -> str:
        [only] = self.leagues
        return only


class Data(NamedTuple):
    """What `load(key)` gives a page's script. See `packing.py` for what the value may hold."""

    key: str
    value: Any


class SitePage(NamedTuple):
    """A page of its own, whose script finds the value in `ownData()`."""

    name: str
    template: str
    title: str
    value: Any


Write = Callable[[Database, PartScope], Iterator[Data | SitePage]]
Widen = Callable[[Database, PartScope], PartScope]
PARTS: list[tuple[Write, Span, Widen]] = []


def part(span: Span, widen: Widen = lambda database, scope: scope) -> Callable[[Write], Write]:
    """Declare a part of the site. A ranking that must read later seasons names them with `widen`."""

    def declare(write: Write) -> Write:
        PARTS.append((write, span, widen))
        return write

    return declare


def scopes(span: Span, held: Sequence[Mapping[str, Any]]) -> list[PartScope]:
    """List the scopes of a span. They cover every source, so a part that needs events must check `has_events`."""
    if span is HOME:
        return [PartScope(has_events=any(each["has_events"] for each in held))]
    together: dict[tuple[str, str, str], list[Mapping[str, Any]]] = {}
    for each in held:
        key = each["ranking"], each["season"], each["league"] if span is LEAGUE_SEASON else ""
        together.setdefault(key, []).append(each)
    return [
        PartScope(
            ranking,
            season,
            tuple(sorted({each["league"] for each in members})),
            any(each["has_events"] for each in members),
        )
        for (ranking, season, _), members in together.items()
    ]
