"""The league and season of a match, from its files, the options, its folders and where it is already held."""

import re
from collections.abc import Collection
from typing import NamedTuple

from xt_resources.competitions import (
    SPLIT_SEASONS,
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
from xt_resources.sources.importer.calendars import Calendars
from xt_resources.sources.importer.copies import StatedCompetition
from xt_resources.sources.importer.folders import HOME_COUNTRIES, from_folders, league_abroad
from xt_resources.sources.importer.holdings import HeldCopy
from xt_resources.sources.placing import UNKNOWN
from xt_resources.text import slug

_ORGANISER = re.compile("^(english|spanish|german|italian|french|fifa|uefa|conmebol|caf)-(barclays-)?")


class Placed(NamedTuple):
    partition: Partition
    notices: list[str]  # What was assumed or overruled, to put after the file's name.


def _country(stated: StatedCompetition) -> str:
    return slug(stated.country or "")[:20].strip("-")


def _years(season: str) -> set[int]:
    return {int(season[:4]), int(season[:4]) + is_split(season)}


def _is_same_season(one: str, other: str) -> bool:
    """A lone year may stand for a season that is also written with two."""
    return one == other or (is_split(one) != is_split(other) and bool(_years(one) & _years(other)))


class Placer:
    """Places the matches of one import."""

    def __init__(self, settings: Settings, named: Selection, known: Collection[str]) -> None:
        self.settings, self.named, self.known = settings, named, tuple(known)
        self.calendars = Calendars(settings)
        self._countries = dict(HOME_COUNTRIES)

    def note_held(self, held: HeldCopy) -> None:
        (league, season), kickoff = held.partition, held.facts.match.kickoff
        if country := _country(held.facts.competition):
            self._countries.setdefault(league, country)
        if kickoff and season != UNKNOWN.season:
            self.calendars.note(league, kickoff.date(), season)

    def note_offered(self, stated: StatedCompetition) -> None:
        """Learn from a match's date before any match that may depend on it is placed."""
        if stated.kickoff:
            self.calendars.note(
                league := self._league(stated, None) or self._nameless(stated), stated.kickoff.date()
            )
            if stated.always_two_years and (season := self._own_season(stated)):
                self.calendars.note_label(league, stated.kickoff.date(), season)

    def _own_league(self, stated: StatedCompetition) -> str | None:
        """Austria has a Bundesliga too, so a second country's league of one name gets the country in front."""
        if stated.is_firm:
            return stated.name
        name, country = slug(stated.name or "")[:60].strip("-"), _country(stated)
        if not name:
            return None
        league = find_league(name, self.known) or find_league(_ORGANISER.sub("", name)) or name
        is_national = country and not self.settings.is_tournament(league)
        if is_national and self._countries.setdefault(league, country) != country:
            return league_abroad(name, country, self.known)
        return league

    def _own_season(self, stated: StatedCompetition) -> str | None:
        years = re.search(r"\d{4}(\s?[/-]\s?\d{2,4})?", stated.season or "")
        return find_season(years[0]) if years else None

    def _nameless(self, stated: StatedCompetition) -> str:
        return f"competition-{slug(stated.provider_id)[:40]}" if stated.provider_id else UNKNOWN.league

    def _league(self, stated: StatedCompetition, held: HeldCopy | None) -> str | None:
        own, named = self._own_league(stated), next(iter(self.named.leagues), None)
        if stated.is_firm and own:
            return own
        held_in = held.partition.league if held and held.partition.league != UNKNOWN.league else None
        # Files that say what they said before do not undo a move that the user made with an option.
        if held and held_in and own == self._own_league(held.facts.competition):
            own = own and held_in
        return named or own or from_folders(stated.folders, self.known)[0] or held_in

    def differences(self, stated: StatedCompetition) -> list[str]:
        """List what the options name and the files deny: `league`, `season`, both or neither."""
        league, season, found = self._own_league(stated), self._own_season(stated), []
        if league and self.named.leagues and league not in self.named.leagues:
            found.append("league")
        if season and self.named.seasons and not any(_is_same_season(season, s) for s in self.named.seasons):
            found.append("season")
        return found

    def agreements(self, stated: StatedCompetition) -> set[str]:
        """Give what the files state and the options do not deny."""
        stated_parts = {"league": self._own_league(stated), "season": self._own_season(stated)}
        return {part for part, name in stated_parts.items() if name} - {*self.differences(stated)}

    def why_left_out(self, stated: StatedCompetition, part: str) -> str:
        own = self._own_league(stated) if part == "league" else self._own_season(stated)
        named = self.named.leagues if part == "league" else self.named.seasons
        return f"left out, as it is of {own}, not {' or '.join(named)}, which --{part} names"

    def depends_on_others(self, stated: StatedCompetition) -> bool:
        """Tell whether the other matches of this import could change where this one goes."""
        if stated.is_firm:
            return False
        if self.differences(stated):
            return True
        if self.named.seasons or not stated.kickoff or self._league(stated, None) in SPLIT_SEASONS:
            return False
        return stated.always_two_years or not (stated.season or stated.is_required)

    def _over_new_year(self, season: str | None, stated: StatedCompetition) -> str | None:
        """For a league that never plays within one year, the day settles what a lone year, or none, means."""
        if stated.kickoff and 1930 < stated.kickoff.year < 2099:
            day = stated.kickoff.date()
            for year in (day.year - 1, day.year):
                if fits_season(day, split_season(year)) and (not season or int(season) in (year, year + 1)):
                    return split_season(year)
        # soccerdata writes 2020-21 as 2021.
        return season and split_season(2020 if season == "2021" else int(season))

    def _season(self, league: str, stated: StatedCompetition, held: HeldCopy | None) -> str | None:
        own, named = self._own_season(stated), next(iter(self.named.seasons), None)
        if stated.is_firm and own and not (named and stated.is_required):
            return own
        day, held_in = stated.kickoff and stated.kickoff.date(), None
        if held and held.partition.season != UNKNOWN.season:
            is_new_date = stated.kickoff not in (None, held.facts.match.kickoff)
            if not (day and is_new_date) or fits_season(day, held.partition.season, is_cup=True):
                held_in = held.partition.season
        if own and stated.always_two_years and is_split(own):
            own = self.calendars.by_label(league, day, own)
        if held and held_in and own and stated.season == held.facts.competition.season:
            is_mislabelled = stated.always_two_years and not is_split(own) and held_in[:4] == own
            own = own if is_mislabelled else held_in
        season = named or own or from_folders(stated.folders, self.known)[1] or held_in
        if league in SPLIT_SEASONS and not (season and is_split(season)) and (season or stated.is_required):
            return self._over_new_year(season, stated)
        return season

    def place(self, stated: StatedCompetition, held: HeldCopy | None) -> Placed:
        league = self._league(stated, held)
        season = self._season(league or self._nameless(stated), stated, held)
        assumed = [name for name, value in (("league", league), ("season", season)) if not value]
        if assumed and stated.is_required:
            raise XtError(
                f"neither the file nor its folders name its {' and '.join(assumed)}. "
                f"Pass --{' and --'.join(assumed)}"
            )
        league = league or self._nameless(stated)
        if not season:
            season = (
                self.calendars.by_date(league, stated.kickoff.date()) if stated.kickoff else UNKNOWN.season
            )
        notices = self._doubts(stated, held, Partition(league, season))
        if assumed:
            notices.insert(
                0,
                f"nothing names its {' or '.join(assumed)}, so it goes in {league} {season}. "
                f"To move it, import it again with --{' and --'.join(assumed)}",
            )
        return Placed(Partition(league, season), notices)

    def _doubts(self, stated: StatedCompetition, held: HeldCopy | None, partition: Partition) -> list[str]:
        (league, season), doubts = partition, []
        if "league" in self.differences(stated):
            doubts.append(f"it says that it is of {self._own_league(stated)}, but goes in {league}")
        if self.named.leagues and from_folders(stated.folders, self.known)[0] not in (None, league):
            doubts.append(f"its folder names another league, but it goes in {league}")
        kickoff = stated.kickoff or (held.facts.match.kickoff if held else None)
        if kickoff and not fits_season(kickoff.date(), season, is_cup=self.settings.is_tournament(league)):
            if stated.is_required:
                raise XtError(f"its date is not in the season {season}. Pass the right --season")
            if self.named.seasons and season != self._own_season(stated):
                doubts.append(f"its date is not in {season}, where it goes all the same")
        return doubts
