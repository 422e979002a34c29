"""Players' dates of birth, as a provider writes them or a script saved them again."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date

from xt_resources.errors import XtError
from xt_resources.sources.tabular.dates import day_comes_first, read_date


def birth_dates(given: Mapping[str, object]) -> tuple[dict[str, date], str | None]:
    """By player, and what to tell the user of any that could not be read."""
    texts = {player_id: str(text).strip() for player_id, text in given.items() if text}
    day_first, dates = day_comes_first(texts.values()), {}
    for player_id, text in texts.items():
        with suppress(ValueError):
            dates[player_id] = date.fromisoformat(text)
            continue
        with suppress(XtError):
            dates[player_id] = read_date(text, day_first).date()
    if not (unread := [text for player_id, text in texts.items() if player_id not in dates]):
        return dates, None
    return dates, (
        f"{len(unread)} of its players get no age, as a date of birth like {unread[0][:30]!r} is not clear. "
        "Write it as year-month-day"
    )
