"""What people call the facts about a player, in a list's header, in a question and in `xt.toml`."""

import calendar
from contextlib import suppress
from datetime import date, datetime

from xt_resources.text import slug

_ALSO_CALLED = {
    "birth_date": "birthdate dob d_o_b date_of_birth date_of_birth_age born birthday geburtsdatum",
    "foot": "preferred_foot strong_foot stronger_foot footedness",
    "height": "height_cm height_in_cm height_m",
    "nationality": "nation nat citizenship country_of_citizenship",
    "market_value": "marketvalue current_market_value marktwert",
    "contract_until": "contract contract_expires contract_expiry contract_end contract_ends contract_expiration "
    "contract_expiration_date contract_expiry_date contract_end_date contract_valid_until",
}
_USUAL = {
    word.replace("_", ""): name for name, words in _ALSO_CALLED.items() for word in (name, *words.split())
}


def fact_name(typed: str) -> str:
    """Give the one name of a fact, such as `birth_date` for `Date of birth`."""
    name = slug(typed[:100]).replace("-", "_")
    return _USUAL.get(name.replace("_", ""), name)


def month_of(text: str) -> tuple[date, date] | None:
    """Return the first and last day of a month such as `2025-06` or `June 2025`, or None for any other text."""
    for form in ("%Y-%m", "%b %Y", "%B %Y", "%m/%Y", "%m.%Y"):
        with suppress(ValueError):
            first = datetime.strptime(text, form).date()
            return first, first.replace(day=calendar.monthrange(first.year, first.month)[1])
    return None
