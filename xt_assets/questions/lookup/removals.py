"""The matches that removals take, as rows."""

from collections.abc import Iterable
from datetime import datetime

import polars as pl

from xt_assets.questions.answer import Caption, Listing
from xt_resources.sources.removed import Part, Removal

_OF_PART = {"removal": int, "source": str, "league": str, "season": str}
_OF_MATCH = {"match_id": int, "kickoff": datetime, "home_team": str, "away_team": str}


def _rows(parts: Iterable[tuple[int | None, Part]]) -> pl.DataFrame:
    rows = [
        (number, part.source, *part.partition, *(getattr(match, name) for name in _OF_MATCH))
        for number, part in parts
        for match in part.matches
    ]
    return pl.DataFrame(rows, _OF_PART | _OF_MATCH, orient="row")


def planned(parts: Iterable[Part]) -> Listing:
    return Listing(_rows((None, part) for part in parts), Caption("", notes=["Nothing was removed."]))


def removed(removals: Iterable[Removal]) -> Listing:
    return Listing(_rows((each.number, part) for each in removals for part in each.parts), Caption(""))
