"""WhoScored's ids for competitions, and the league and season that a saved match belongs to."""

import re
from collections.abc import Collection, Sequence
from datetime import date

from xt_resources.competitions import (
    SPLIT_SEASONS,
    TOURNAMENTS,
    Partition,
    find_league,
    find_season,
    fits_season,
    is_split,
    split_season,
)
from xt_resources.errors import XtError
from xt_resources.settings import Settings
from xt_resources.sources.contract import Selection
from xt_resources.sources.whoscored.pages import Match
from xt_resources.text import slug

# The region and the tournament.
_IDS = {
    "premier-league": (252, 2),
    "la-liga": (206, 4),
    "bundesliga": (81, 3),
    "serie-a": (108, 5),
    "ligue-1": (74, 22),
}
_COUNTRIES = dict(zip(_IDS, ("england", "spain", "germany", "italy", "france"), strict=True))
# What comes before a cup's name. Asia and Africa have a Champions League too.
_ORGANISERS = {"int", "international", "eur", "europe", "uefa", "fifa"}
_CUP_HOSTS = {
    "african-cup-of-nations": {"afr", "africa", "caf"},
    "copa-america": {"conmebol"},
    "copa-del-rey": {"esp", "spain"},
}
_SEASON_IN_NAME = re.compile(r"(?:^|-)(?:season-)?(\d{4}-\d{4}|\d{4}-\d\d|\d\d-\d\d|\d{4})(?:-|$)")


def competition_ids(settings: Settings) -> dict[str, tuple[int, int]]:
    return _IDS | {
        name: (league.whoscored_region, league.whoscored_tournament)
        for name, league in settings.leagues.items()
        if league.whoscored_region and league.whoscored_tournament
    }


def _league_named(name: str, known: Collection[str]) -> str | None:
    """Also with its country first, as in the site's addresses and soccerdata's folders."""
    country, _, rest = name.partition("-")
    league = find_league(rest, known)
    # Austria has a Bundesliga too, and Brazil a Serie A.
    is_at_home = _COUNTRIES[league] == country if league in _COUNTRIES else league in known
    if league in TOURNAMENTS:
        is_at_home = country in _ORGANISERS | _CUP_HOSTS.get(league, set())
    return find_league(name, known) or (league if is_at_home else None)


def from_folders(folders: Sequence[str], known: Collection[str]) -> tuple[str | None, str | None]:
    """The innermost league and season, apart (`EPL/2022-23`) or together (`ENG-Premier League_2223`)."""
    season, since_season = None, 0
    leagues = []
    for name in map(slug, folders):
        years = _SEASON_IN_NAME.search(name)
        if years and (found := find_season(years[1])):
            name = f"{name[: years.start()]}-{name[years.end() :]}".strip("-")
            season, since_season = season or found, 0
        # In england/championship/2022-23, the country does not stand for its first division.
        if name not in _COUNTRIES.values() or since_season <= bool(season):
            leagues.append(_league_named(name, known))
        since_season += 1
    return next(filter(None, leagues), None), season


def _split_season(season: str | None, day: date | None) -> str | None:
    """For a league that never plays within one year, the day settles what a lone year, or none, means."""
    if day:
        fitting = [year for year in (day.year - 1, day.year) if fits_season(day, split_season(year))]
        for year in fitting:
            if season is None or int(season) in (year, year + 1):
                return split_season(year)
    # soccerdata writes 2020-21 as 2021.
    return season and split_season(2020 if season == "2021" else int(season))


def _check_page(match: Match, named: Selection, page_league: str | None, ids: Collection[str]) -> None:
    """A page knows its own league and season, so an option that says otherwise is a mistake."""
    for league in named.leagues:
        if page_league not in (None, league):
            raise XtError(f"the page says that it is of {page_league}, not {league}. Leave out --league")
        if match.competition and not page_league and league in ids:
            raise XtError(f"the page says that it is not of {league}. {_declare(match.competition)}")
    for season in named.seasons if match.season else ():
        said = str(match.season)
        # A lone year may stand for a season that the page writes with two, and the other way round.
        shared = _years(said) & _years(season)
        if said != season and not (shared and is_split(said) != is_split(season)):
            raise XtError(f"the page says that it is of {said}, not {season}. Leave out --season")


def _years(season: str) -> set[int]:
    return {int(season[:4]), int(season[:4]) + is_split(season)}


def _declare(competition: tuple[int, int]) -> str:
    return (
        "Name its competition with --league, or declare it under [leagues] in xt.toml with "
        f"whoscored_region = {competition[0]} and whoscored_tournament = {competition[1]}"
    )


def place(
    match: Match,
    folders: Sequence[str],
    named: Selection,
    settings: Settings,
    known: Collection[str],
    held: Partition | None,
) -> Partition:
    """From the page, else the options, else the folders, else where the match is already held."""
    in_folder, season = from_folders(folders, known)
    ids = competition_ids(settings)
    league = next((name for name, pair in ids.items() if pair == match.competition), None)
    league = league or _league_named(match.competition_name, known)
    _check_page(match, named, league, ids)
    league = league or next(iter(named.leagues), None)
    if not league and match.competition and (in_folder is None or in_folder in ids):
        if not held:
            raise XtError(f"its competition is not one that this home knows. {_declare(match.competition)}")
        in_folder = None
    league = league or in_folder or (held.league if held else None)
    season = next(iter(named.seasons), None) or match.season or season or (held.season if held else None)
    if league in SPLIT_SEASONS and not (season and is_split(season)):
        season = _split_season(season, match.day if match.day and 1930 < match.day.year < 2099 else None)
    if not league or not season:
        missing = [name for name, value in (("league", league), ("season", season)) if not value]
        raise XtError(
            f"neither the file nor its folders name its {' and '.join(missing)}. "
            f"Pass --{' and --'.join(missing)}"
        )
    return Partition(league, season)
