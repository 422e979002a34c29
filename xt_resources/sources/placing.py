"""The league and season of a match whose files may name both, one or neither."""

import re
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from xt_resources.competitions import (
    TOP_FIVE,
    Partition,
    find_league,
    find_season,
    fits_season,
    is_split,
    split_season,
)
from xt_resources.settings import Settings
from xt_resources.sources.contract import Selection
from xt_resources.text import slug

# For a match that nothing places. No feed is that old, so it is never taken for the latest season.
UNKNOWN = Partition("unknown-league", "1970")
NO_DATE = "its files give no date, so it is put at the start of its season"
_COUNTRIES = dict(zip(TOP_FIVE, ("england", "spain", "germany", "italy", "france"), strict=True))


def first_day(season: str) -> datetime:
    return datetime(int(season[:4]), 8 if is_split(season) else 1, 1)


class Said(NamedTuple):
    """What a match's files say."""

    kickoff: datetime | None = None
    competition: str | None = None
    competition_id: str | None = None
    country: str | None = None
    season: str | None = None


class Placed(NamedTuple):
    partition: Partition
    notices: list[str]  # What was assumed or overruled, to put after the file's name.


class Placer:
    """For one import. By the options, else where the match is already held, else by its files."""

    def __init__(self, settings: Settings, named: Selection, known: Iterable[str]) -> None:
        self.settings, self.named, self.known = settings, named, tuple(known)
        self.countries = dict(_COUNTRIES)

    def note_country(self, league: str, country: str | None) -> None:
        """Of a league that is held."""
        if country:
            self.countries.setdefault(league, slug(country)[:20].strip("-"))

    def league(self, said: Said) -> str | None:
        """Austria has a Bundesliga too, so a second country's league of one name gets the country in front."""
        name, country = slug(said.competition or "")[:60].strip("-"), slug(said.country or "")[:20].strip("-")
        if not name:
            return None
        bare = find_league(
            re.sub("^(english|spanish|german|italian|french|fifa|uefa)-(barclays-)?", "", name)
        )
        league = find_league(name, self.known) or bare or name
        if (
            country
            and not self.settings.is_tournament(league)
            and self.countries.setdefault(league, country) != country
        ):
            return find_league(f"{country}-{name}", self.known) or f"{country}-{name}"
        return league

    def season(self, said: Said) -> str | None:
        years = re.search(r"\d{4}(\s?[/-]\s?\d{2,4})?", said.season or "")
        return find_season(years[0]) if years else None

    def _by_date(self, league: str, kickoff: datetime) -> str:
        declared = self.settings.leagues.get(league)
        if (declared and declared.calendar_year) or league in ("world-cup", "euro"):
            return str(kickoff.year)
        ending = split_season(kickoff.year - 1)
        return ending if fits_season(kickoff.date(), ending) else split_season(kickoff.year)

    def is_left_out(self, said: Said, all_said: Iterable[Said]) -> bool:
        """Where some of the files are of the league or season that an option names, it picks those."""
        all_said = list(all_said)
        return any(
            find(said) not in (None, name) and any(find(other) == name for other in all_said)
            for find, names in ((self.league, self.named.leagues), (self.season, self.named.seasons))
            for name in names
        )

    def place(self, said: Said, held: Partition | None) -> Placed:
        named_league, named_season = (
            next(iter(each), None) for each in (self.named.leagues, self.named.seasons)
        )
        own_league, own_season = self.league(said), self.season(said)
        held_league, held_season = (None if name in UNKNOWN else name for name in held or (None, None))
        league, season = named_league or held_league or own_league, named_season or held_season or own_season
        assumed = [name for name, value in (("league", league), ("season", season)) if not value]
        league = league or (
            f"competition-{slug(said.competition_id)[:40]}" if said.competition_id else UNKNOWN.league
        )
        season = season or (self._by_date(league, said.kickoff) if said.kickoff else UNKNOWN.season)
        notices = []
        if assumed:
            notices.append(
                f"nothing names its {' or '.join(assumed)}, so it goes in {league} {season}. "
                f"To move it, import it again with --{' and --'.join(assumed)}"
            )
        if named_league and own_league not in (None, league):
            notices.append(f"it says that it is of {own_league}, but goes in {league}")
        if (
            named_season not in (None, own_season)
            and said.kickoff
            and not fits_season(said.kickoff.date(), season)
        ):
            notices.append(f"its date is not in {season}, where it goes all the same")
        return Placed(Partition(league, season), notices)
