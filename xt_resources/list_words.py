"""What an import, a build and an answer all say of a list of fixtures."""

from collections.abc import Iterable, Mapping
from typing import Any

MOST_NAMED = 10


def disagreements(matches: Iterable[Mapping[str, Any]]) -> list[str]:
    """Say where a list differs from the provider."""
    said = [
        "The fixture list differs on {home_team} {home_goals}-{away_goals} {away_team}: it has {list_differs}. "
        "The provider's match stands.".format_map(each)
        for each in matches
        if each.get("list_differs")
    ]
    more = [f"It differs on {len(said) - MOST_NAMED} more."] if len(said) > MOST_NAMED else []
    return said[:MOST_NAMED] + more
