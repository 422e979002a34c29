"""The matches and lists that removals take, as rows."""

from collections.abc import Iterable
from datetime import datetime

import polars as pl

from xt_assets.questions.answer import Caption, Listing
from xt_resources.sources.lists.kept import KeptList
from xt_resources.sources.removed import Part, Removal

_OF_PART = {"removal": int, "source": str, "league": str, "season": str}
_OF_MATCH = {"match_id": int, "kickoff": datetime, "home_team": str, "away_team": str}


def _rows(number: int | None, parts: Iterable[Part], lists: Iterable[KeptList]) -> list[tuple[object, ...]]:
    of_matches = [
        (number, part.source, *part.partition, *(getattr(match, name) for name in _OF_MATCH), None)
        for part in parts
        for match in part.matches
    ]
    no_match = [None] * len(_OF_MATCH)
    of_lists = [
        (number, each.source, *(name or None for name in each.partition), *no_match, each.file)
        for each in lists
    ]
    return [*of_matches, *of_lists]


def _listing(rows: list[tuple[object, ...]], *notes: str) -> Listing:
    frame = pl.DataFrame(rows, _OF_PART | _OF_MATCH | {"file": str}, orient="row")
    return Listing(frame if frame["file"].count() else frame.drop("file"), Caption("", notes=list(notes)))


def planned(parts: Iterable[Part], lists: Iterable[KeptList]) -> Listing:
    return _listing(_rows(None, parts, lists), "Nothing was removed.")


def removed(removals: Iterable[Removal]) -> Listing:
    return _listing([row for each in removals for row in _rows(each.number, each.parts, each.lists)])
