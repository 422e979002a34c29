"""Python's values, as the command line would have been given them."""

from collections.abc import Iterable
from datetime import date
from typing import Any, TypedDict

from xt_assets.questions.lookup.ranking import Ranking, find_day
from xt_resources.errors import UsageError

Name = str | int  # A name, part of one, or an id. A season may be a year.
Names = Name | Iterable[Name]


class Filters(TypedDict, total=False):
    """As `Home.top` takes them."""

    league: Names | None
    season: Name | None
    min_minutes: float | None
    position: str | None
    team: Name | None
    under: int | None
    min_age: int | None
    max_age: int | None
    last: int | None
    since: date | str | None
    until: date | str | None
    limit: int | None


def plain(value: Any) -> Any:
    """A number taken from pandas is NumPy's, which DuckDB refuses."""
    return value.tolist() if hasattr(value, "tolist") else value


def text(value: object) -> str | None:
    return None if value is None else str(value)


def several(kind: str, values: object) -> list[str]:
    """None sets no limit. An empty list is refused, lest a search that found nothing stand for everything."""
    if values is None:
        return []
    listed = [values] if isinstance(values, str) or not isinstance(values, Iterable) else list(values)
    if not listed:
        raise UsageError(f"The list given as {kind} is empty.")
    return list(dict.fromkeys(map(str, listed)))


def row_limit(limit: int | None) -> int | None:
    if limit is not None and limit < 1:
        raise UsageError("limit must be 1 or more, or None for all.")
    return plain(limit)


def ranking(
    metric: str,
    league: Names | None = None,
    season: Name | None = None,
    since: date | str | None = None,
    until: date | str | None = None,
    **others: Any,
) -> Ranking:
    options = {name: plain(each) for name, each in others.items()}
    options |= {"start": find_day(since), "end": find_day(until)}
    return Ranking(metric, several("league", league) or None, text(season), **options)
