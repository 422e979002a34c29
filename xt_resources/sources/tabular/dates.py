"""Dates as spreadsheets show them and people type them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta

from dateutil import parser

from xt_resources.errors import XtError

_SPREADSHEET_EPOCH = datetime(1899, 12, 30)
_NUMBERS_FIRST = re.compile(r"(?:[^\W\d]+,? )?(\d\d?)([/.-])(\d\d?)\2(?:\d\d|\d{4})\b")


def day_comes_first(dates: Iterable[str]) -> bool | None:
    """Whether a file writes 31/01/2024 or 01/31/2024. None if its dates do not show it, or show both."""
    found = [each for each in map(_NUMBERS_FIRST.match, dates) if each]
    orders = {int(each[3]) <= 12 for each in found if max(int(each[1]), int(each[3])) > 12 or each[2] == "."}
    return orders.pop() if len(orders) == 1 else None


def read_date(text: str, day_first: bool | None = None) -> datetime:
    """An error's message goes after the date."""
    if re.fullmatch(r"[2-6]\d{4}([.,]\d+)?", text):
        return _SPREADSHEET_EPOCH + timedelta(seconds=round(float(text.replace(",", ".")) * 86400))
    if numbers := _NUMBERS_FIRST.match(text):
        day_first = next((each for each in (day_comes_first([text]), day_first) if each is not None), None)
        if day_first is None and int(numbers[1]) != int(numbers[3]):
            raise XtError(
                "which may have the day or the month first. Write it as year-month-day, like 2024-08-31"
            )
    with suppress(ValueError, OverflowError):
        # Whatever the text leaves out is taken from the default, so two defaults show whether it is whole.
        one, other = (
            parser.parse(text[:60], default=default, ignoretz=True, dayfirst=bool(numbers and day_first))
            for default in (datetime(2000, 1, 1), datetime(2004, 3, 3))
        )
        if one == other and 1930 < one.year < 2099:
            return one
    raise XtError("which is not a date. Write it as year-month-day, like 2024-08-31")
