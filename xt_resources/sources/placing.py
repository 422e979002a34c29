"""Where and when a match is put if its files do not say."""

from datetime import datetime

from xt_resources.competitions import Partition, is_split

# For a match that nothing places. No feed is that old, so it is never taken for the latest season.
UNKNOWN = Partition("unknown-league", "1970")
NO_DATE = "its files give no date, so it is put at the start of its season"


def first_day(season: str) -> datetime:
    return datetime(int(season[:4]), 8 if is_split(season) else 1, 1)
