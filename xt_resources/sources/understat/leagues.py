"""Understat's leagues, and how to tell which a saved file is of. Its replies do not say."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from xt_resources.competitions import find_league, is_split, split_season

FIRST_YEAR = 2014


class Known(NamedTuple):
    code: str  # In the site's addresses.
    number: int  # In the names of soccerdata's cache.
    regulars: tuple[str, ...]  # Clubs that are always in it.


LEAGUES = {
    "premier-league": Known("EPL", 1, ("Arsenal", "Chelsea", "Liverpool", "Manchester United")),
    "serie-a": Known("Serie_A", 2, ("Inter", "Juventus", "Napoli", "Roma")),
    "bundesliga": Known("Bundesliga", 3, ("Bayer Leverkusen", "Bayern Munich", "Borussia Dortmund")),
    "la-liga": Known("La_liga", 4, ("Atletico Madrid", "Barcelona", "Real Madrid")),
    "ligue-1": Known("Ligue_1", 5, ("Lille", "Lyon", "Marseille", "Paris Saint Germain")),
    "russian-premier-league": Known("RFPL", 6, ("CSKA Moscow", "Spartak Moscow", "Zenit St. Petersburg")),
}

_find_league = lru_cache(find_league)  # Thousands of files share their folders.


def full_season(season: str) -> str:
    """Understat calls a season by its first year."""
    return season if is_split(season) else split_season(int(season))


def league_of_teams(teams: set[str]) -> str | None:
    return next((name for name, known in LEAGUES.items() if len(teams & set(known.regulars)) > 1), None)


def league_in_names(names: Iterable[str]) -> str | None:
    """From the first that tells, such as `EPL_2019.json`, `league_1_season_2019.json` or `La Liga`."""
    for name in names:
        if cached := re.match(r"league_(\d)_season", name.lower()):
            return next((league for league, known in LEAGUES.items() if known.number == int(cached[1])), None)
        if (league := _find_league(re.split(r"\d{4}|\.", name)[0])) in LEAGUES:
            return league
    return None
