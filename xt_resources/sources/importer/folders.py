"""The league and season that a file's folders name."""

import re
from collections.abc import Collection, Sequence

from xt_resources.competitions import TOP_FIVE, TOURNAMENTS, find_league, find_season
from xt_resources.sources.importer.countries import COUNTRIES
from xt_resources.text import slug

HOME_COUNTRIES = dict(zip(TOP_FIVE, ("england", "spain", "germany", "italy", "france"), strict=True))
# What comes before a cup's name. Asia and Africa have a Champions League too.
_ORGANISERS = {"int", "international", "eur", "europe", "uefa", "fifa"}
_CUP_HOSTS = {
    "african-cup-of-nations": {"afr", "africa", "caf"},
    "copa-america": {"conmebol"},
    "copa-del-rey": {"esp", "spain"},
}
_SEASON_IN_NAME = re.compile(r"(?:^|-)(?:season-)?(\d{4}-\d{4}|\d{4}-\d\d|\d\d-\d\d|\d{4})(?:-|$)")


def league_named(name: str, known: Collection[str]) -> str | None:
    """Find a known league by a name that may have its country first, as in `england-premier-league`."""
    country, _, rest = name.partition("-")
    league = find_league(rest, known)
    # Austria has a Bundesliga too, and Brazil a Serie A.
    is_at_home = HOME_COUNTRIES[league] == country if league in HOME_COUNTRIES else league in known
    if league in TOURNAMENTS:
        is_at_home = country in _ORGANISERS | _CUP_HOSTS.get(league, set())
    return find_league(name, known) or (league if is_at_home else None)


def league_abroad(league: str, country: str, known: Collection[str]) -> str:
    """Name another country's league of the same name."""
    if (country, league) == ("russia", "premier-league"):
        return "russian-premier-league"
    return find_league(f"{country}-{league}", known) or f"{country}-{league}"


def from_folders(folders: Sequence[str], known: Collection[str]) -> tuple[str | None, str | None]:
    """Find the innermost league and season, apart (`EPL/2022-23`) or together (`ENG-Premier League_2223`)."""
    season, since_season, names = None, 0, []
    for name in map(slug, folders):
        years = _SEASON_IN_NAME.search(name)
        if years and (found := find_season(years[1])):
            name = f"{name[: years.start()]}-{name[years.end() :]}".strip("-")
            season, since_season = season or found, 0
        # In england/championship/2022-23, the country does not stand for its first division.
        if name and (name not in HOME_COUNTRIES.values() or since_season <= bool(season)):
            names.append(name)
        elif name:
            names.append(f"{name}/")
        since_season += 1
    for at, name in enumerate(names):
        if not name.endswith("/") and (league := league_named(name, known)):
            around = next(iter(names[at + 1 :]), "").rstrip("/")
            # A name such as EPL says its country, and Premier League does not.
            is_shared_name = league in HOME_COUNTRIES and name.replace("-", "") == league.replace("-", "")
            if is_shared_name and around in COUNTRIES and around != HOME_COUNTRIES[league]:
                league = league_abroad(league, around, known)
            return league, season
    return None, season
