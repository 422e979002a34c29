"""The season of a match that only its date places, or whose provider labels every season with two years."""

import re
from bisect import insort
from collections import defaultdict
from datetime import date, timedelta
from itertools import pairwise

from xt_resources.competitions import SPLIT_SEASONS, TOURNAMENTS, fits_season, is_split, split_season
from xt_resources.settings import Settings

# A tournament has no longer break than this between two matches, and is over within the second time.
_LONGEST_BREAK = timedelta(days=21)
_LONGEST_TOURNAMENT = timedelta(days=60)
_CUP_NAME = re.compile(r"\b(cup|copa|coupe|coppa|pokal|games|olympics|tournament|trophy)\b")


class Calendars:
    """Learns when each league plays, from the matches that are held and those that are being imported."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._days: dict[str, list[date]] = defaultdict(list)
        self._seasons: dict[str, dict[date, str]] = defaultdict(dict)
        self._within_a_year: set[str] = set()

    def note(self, league: str, day: date, held_in: str | None = None) -> None:
        if held_in:
            self._seasons[league][day] = held_in
        if day not in self._days[league]:
            insort(self._days[league], day)

    def note_label(self, league: str, day: date, season: str) -> None:
        """A match in March 2012 of "2012/2013" shows that the league plays within a year."""
        if is_split(season) and day.year == int(season[:4]) and not fits_season(day, season):
            self._within_a_year.add(league)

    def _run_around(self, league: str, day: date) -> list[date]:
        """List the days of play that join up with this one, with no long break."""
        run = [day]
        for each in reversed([each for each in self._days[league] if each < day]):
            if run[0] - each > _LONGEST_BREAK:
                break
            run.insert(0, each)
        for each in [each for each in self._days[league] if each > day]:
            if each - run[-1] > _LONGEST_BREAK:
                break
            run.append(each)
        return run

    def _plays_across(self, league: str, month: int, longest_break: int) -> bool:
        """Tell whether the league plays on both sides of the first of a month, with no longer break between."""
        days = self._days[league]
        turns = {date(each.year, month, 1) for each in days}
        pairs = [(a, b) for a, b in pairwise(days) if (b - a).days <= longest_break]
        return any(before < turn <= after for before, after in pairs for turn in turns)

    def _is_known_within_a_year(self, league: str) -> bool:
        declared, held = self._settings.leagues.get(league), self._seasons[league].values()
        return league not in SPLIT_SEASONS and bool(
            (declared and declared.calendar_year)
            or league in TOURNAMENTS
            or league in self._within_a_year
            or (held and not any(map(is_split, held)))
        )

    def _seems_within_a_year(self, league: str) -> bool:
        if league in SPLIT_SEASONS or self._seasons[league] or self._plays_across(league, 1, 70):
            return False
        months = {day.month for day in self._days[league]}
        is_cup = self._settings.is_tournament(league) or bool(_CUP_NAME.search(league))
        return self._plays_across(league, 7, 40) or (
            is_cup and months <= {5, 6, 7, 8} and bool(months & {6, 7})
        )

    def by_label(self, league: str, day: date | None, season: str) -> str:
        """Give the season that a label with two years stands for."""
        is_first_year = day is None or fits_season(day, season[:4], is_cup=True)
        # A league that plays over New Year has matches before June only in the second of its years.
        return season[:4] if is_first_year and self._is_known_within_a_year(league) else season

    def by_date(self, league: str, day: date) -> str:
        run = self._run_around(league, day)
        is_tournament = league not in SPLIT_SEASONS and run[-1] - run[0] <= _LONGEST_TOURNAMENT
        held = [each for each in run if each in self._seasons[league]]
        if is_tournament and held:  # However its matches are imported, a tournament stays in one piece.
            return self._seasons[league][min(held, key=lambda each: abs(each - day))]
        if self._is_known_within_a_year(league) or self._seems_within_a_year(league):
            is_cup = is_tournament and self._settings.is_tournament(league)
            return str(run[0].year if is_cup else day.year)
        ending = split_season(day.year - 1)
        return ending if fits_season(day, ending) else split_season(day.year)
