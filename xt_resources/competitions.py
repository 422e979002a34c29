"""Leagues and seasons: their names, the ways people type them, and their calendars."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from xt_resources.errors import UsageError, unknown
from xt_resources.text import slug

TOP_FIVE = ("premier-league", "la-liga", "bundesliga", "serie-a", "ligue-1")

TOURNAMENTS = frozenset(
    {
        "african-cup-of-nations",
        "champions-league",
        "copa-america",
        "copa-del-rey",
        "euro",
        "europa-league",
        "u20-world-cup",
        "womens-euro",
        "womens-world-cup",
        "world-cup",
    }
)
# These always run over New Year.
SPLIT_SEASONS = frozenset({*TOP_FIVE, "champions-league", "copa-del-rey", "europa-league"})
# Longer than any break between rounds once the usual calendar has run out.
QUIET = timedelta(days=30)

_OTHER_NAMES = {
    "premier-league": ("epl", "pl", "english-premier-league", "eng-premier-league", "england"),
    "la-liga": ("primera-division", "esp-la-liga", "spain"),
    "bundesliga": ("1-bundesliga", "ger-bundesliga", "germany"),
    "serie-a": ("ita-serie-a", "italy"),
    "ligue-1": ("ligue-un", "fra-ligue-1", "france"),
    "russian-premier-league": ("rfpl", "rus-premier-league"),
    "world-cup": ("fifa-world-cup", "int-world-cup"),
    "euro": ("euros", "uefa-euro", "european-championship", "int-european-championship"),
    "champions-league": ("ucl", "uefa-champions-league"),
    "europa-league": ("uel", "uefa-europa-league"),
    "african-cup-of-nations": ("afcon", "africa-cup-of-nations"),
}


class Partition(NamedTuple):
    """A league-season. A table held by league has no season, and one held once has neither."""

    league: str = ""
    season: str = ""

    def __str__(self) -> str:
        return f"{self.league} {self.season}".strip()


@lru_cache(1000)  # Thousands of files share their folders.
def _letters(name: str) -> str:
    return slug(name).replace("-", "")


def find_league(typed: str, also: Iterable[str] = ()) -> str | None:
    """The league that a name stands for, among the built-in ones and `also`."""
    names = {_letters(other): league for league, others in _OTHER_NAMES.items() for other in others}
    names |= {_letters(league): league for league in (*_OTHER_NAMES, *TOURNAMENTS, *also)}
    return names.get(_letters(typed))


def parse_league(typed: str, also: Iterable[str] = ()) -> str:
    also = tuple(also)
    league = find_league(typed, also)
    if league is None:
        problem = unknown("league", typed, (*_OTHER_NAMES, *TOURNAMENTS, *also))
        raise UsageError(f"{problem} Declare any other under [leagues] in xt.toml.")
    return league


def _is_slip(typed: str, name: str) -> bool:
    """A letter or two out. Another digit or lone letter makes another league: Ligue 2, Serie B."""
    marks = [re.findall(r"\d+|\b[a-z]\b", slug(each)) for each in (typed, name)]
    one, other = _letters(typed), _letters(name)
    if marks[0] and marks[0] != marks[1]:
        return False
    shared = sum(block.size for block in SequenceMatcher(None, one, other).get_matching_blocks())
    longest = max(len(one), len(other))
    return longest - shared <= (longest > 4) + (longest > 9) or (longest > 3 and sorted(one) == sorted(other))


def parse_new_league(typed: str, also: Iterable[str] = ()) -> str:
    """A competition that is not known gets the name given, unless that looks like a slip for one that is."""
    also = tuple(also)
    if league := find_league(typed, also):
        return league
    name, built_in = slug(typed)[:80].strip("-"), (*_OTHER_NAMES, *TOURNAMENTS)
    spellings = (*built_in, *also, *(other for others in _OTHER_NAMES.values() for other in others))
    is_cut_short = len(name) > 3 and any(each.startswith(name) for each in built_in)
    if not name or is_cut_short or any(_is_slip(name, each) for each in spellings):
        return parse_league(typed, also)
    return name


def split_season(first_year: int) -> str:
    return f"{first_year}-{(first_year + 1) % 100:02}"


def find_season(typed: str) -> str | None:
    """`2022-23` for 2022/23, 2022-2023, 22/23 or 2223, and `2018` for a season played within a year."""
    text = slug(typed)
    if re.fullmatch(r"19[3-9]\d|20\d\d", text):
        return text
    years = re.fullmatch(r"(19|20)?(\d\d)-?(?:19|20)?(\d\d)", text)
    if years is None or (int(years[2]) + 1) % 100 != int(years[3]):
        return None
    return split_season(int((years[1] or ("19" if int(years[2]) > 60 else "20")) + years[2]))


def parse_season(typed: str) -> str:
    season = find_season(typed)
    if season is None:
        year = re.search(r"(19|20)\d\d", typed)
        first = int(year[0]) if year else date.today().year - 1
        raise UsageError(
            f"Unknown season {typed!r}. Nearest: {split_season(first - 1)}, {split_season(first)}, "
            f"or {first} for one played within a year."
        )
    return season


def is_split(season: str) -> bool:
    """Whether the season runs over New Year."""
    return "-" in season


def closing_date(season: str) -> date:
    """The last day of the season's usual calendar. Play may stop long before it, or run on after it."""
    year = int(season[:4])
    return date(year + 1, 6, 30) if is_split(season) else date(year, 12, 31)


def is_over(
    season: str,
    today: date,
    last_kickoff: datetime | None,
    last_scheduled: datetime | None,
    is_played_out: bool,
) -> bool:
    """Over when its fixtures are all played, or when its calendar has run out and play has stopped.

    A count of matches cannot tell, since a season may be abandoned; nor can a date, since one may run late.
    """
    latest = max(filter(None, (last_kickoff, last_scheduled)), default=datetime.min)
    return is_played_out or (today > closing_date(season) and today - latest.date() > QUIET)


def fits_season(day: date, season: str, *, is_cup: bool = False) -> bool:
    """Whether a match on this day can belong to the season."""
    year = int(season[:4])
    if not is_split(season):
        # Euro 2020 was played in 2021, and some leagues finished that year's season in February.
        # A cup that moves to the winter keeps its name: Africa's of 2023 was played in early 2024.
        usual = date(year + 1, 2, 28) if is_cup else date(year, 12, 31)
        return date(year, 1, 1) <= day <= (date(2021, 7, 31) if year == 2020 else usual)
    # Only 2019-20 ran into August; in any other year, August belongs to the next season.
    last = date(2020, 8, 23) if year == 2019 else date(year + 1, 6, 30)
    first = date(2020, 8, 3) if year == 2020 else date(year, 6, 20)
    return first <= day <= last


def running_season(today: date, *, split: bool = True) -> str:
    return split_season(today.year - (today.month < 7)) if split else str(today.year)


def usual_teams(partition: Partition) -> int:
    """How many teams the league is known to have, or 0."""
    if partition.league not in TOP_FIVE:
        return 0
    smaller = partition.league == "bundesliga" or (
        partition.league == "ligue-1" and partition.season >= "2023"
    )
    return 18 if smaller else 20
