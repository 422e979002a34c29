"""Finding the matches in saved pages, JSON and tables."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from functools import cached_property
from pathlib import PurePosixPath

from xt_resources.competitions import find_season, fits_season
from xt_resources.errors import XtError
from xt_resources.sources.contract import known_leagues
from xt_resources.sources.held import HeldMatch
from xt_resources.sources.importer.copies import Offer, StatedCompetition
from xt_resources.sources.importer.folders import from_folders, league_named
from xt_resources.sources.importer.intake import Intake
from xt_resources.sources.importer.shelves import Shelf
from xt_resources.sources.incoming import Incoming
from xt_resources.sources.tabular.matches import PackedMatches, own_sheets, tried_first
from xt_resources.sources.tabular.sheets import Spreadsheet, sheets
from xt_resources.sources.whoscored.fixtures import load_fixtures
from xt_resources.sources.whoscored.leagues import competition_ids
from xt_resources.sources.whoscored.pages import MAX_MATCH_BYTES, MatchCopy, find_matches
from xt_resources.sources.whoscored.stored import as_copy
from xt_resources.sources.whoscored.tables.events import read_events
from xt_resources.sources.whoscored.tables.match import from_rows, match_of, name_of

# What a browser saves beside a page, and what soccerdata keeps beside its events.
_COMPANIONS = re.compile(
    r".*[_-](files|fichiers|dateien|archivos|arquivos|file|bestanden)/|(matches|seasons|previews)/whoscored/",
    re.I,
)
_DATE_FORMS = ("%y%m%d", "%d%m%y", "%m%d%y", "%Y%m", "%Y%m%d", "%d%m%Y", "%m%d%Y")


def _id_in(name: str, day: date | None) -> int | None:
    """As in `1640674` or `match_1640674 (1)`. The match's date or season is not an id."""
    numbers = (
        {name}
        if re.fullmatch(r"[0-9]{1,12}", name)
        else set(re.findall(r"(?<![0-9])[0-9]{6,7}(?![0-9])", name))
    )
    if day and 1930 < day.year < 2099:
        numbers -= {(day + timedelta(off)).strftime(form) for off in (-1, 0, 1) for form in _DATE_FORMS}
        numbers = {
            each for each in numbers if not ((season := find_season(each)) and fits_season(day, season))
        }
    return int(numbers.pop()) or None if len(numbers) == 1 else None


def _declare(competition: tuple[int, int]) -> str:
    return (
        "Name its competition with --league, or declare it under [leagues] in xt.toml with "
        f"whoscored_region = {competition[0]} and whoscored_tournament = {competition[1]}"
    )


class WhoScoredOffers:
    def __init__(self, intake: Intake, shelf: Shelf) -> None:
        self.intake, self.shelf = intake, shelf
        self.known, self.ids = known_leagues(intake.home), competition_ids(intake.home.settings)

    def __iter__(self) -> Iterator[Offer]:
        for file in self.intake.files():
            try:
                if tables := sheets(file):
                    yield from self._in_tables(file, tables)
                    continue
                matches = find_matches(file.read(MAX_MATCH_BYTES))
            except XtError as error:
                if _COMPANIONS.match("/".join(file.folders[:2]) + "/") or file.name == "tiers.json":
                    self.intake.notices.add(
                        file.label, "passed over, as it is kept beside the matches and is not one"
                    )
                else:
                    self.intake.problems.add(file.label, error)
                continue
            for match in matches:
                with self.intake.reading(file.label):
                    yield self._offer(file, match, is_alone=len(matches) == 1)

    @cached_property
    def listed(self) -> dict[int, HeldMatch]:
        """What the home knows of matches, for a table that leaves out their date, sides or teams' names."""
        places = self.shelf.raw.partitions()
        fixtures = (each.facts for place in places for each in load_fixtures(self.shelf.raw, place).matches)
        held = (facts.match for place in places for facts in self.shelf.held(place) if not facts.gaps)
        return {each.match_id: each for each in (*fixtures, *held)}

    def _in_tables(self, file: Incoming, tables: list[Spreadsheet]) -> Iterator[Offer]:
        intake = self.intake
        for sheet in own_sheets(tables, "whoscored", intake.notices, intake.problems):
            batches = tried_first(sheet.batches, lambda rows: read_events(rows, [], []))
            matches, index = PackedMatches(batches, match_of), dict.fromkeys(("season", "league"))
            for done, rows in enumerate(matches):
                intake.progress(done, len(matches))
                label = sheet.label if len(matches) == 1 else f"{sheet.label} ({name_of(rows)})"
                with intake.reading(label):
                    match, advice = from_rows(rows, self.listed)
                    # soccerdata's index names the league and season as its folders do. A workbook has each once.
                    index = {name: rows.first(name) or above for name, above in index.items()}
                    folders = (*filter(None, index.values()), *file.folders)
                    yield self._offer(replace(file, label=label, folders=folders), match, len(matches) == 1)
                    for line in advice:
                        intake.notices.add(sheet.label, line)

    def _league_on_page(self, file: Incoming, match: MatchCopy) -> str | None:
        league = next((name for name, pair in self.ids.items() if pair == match.competition), None)
        league = league or league_named(match.competition_name, self.known)
        if league or not match.competition or not self.intake.is_kept:
            return league
        # The page is of a competition that has none of the ids which the home knows.
        for named in self.intake.named.leagues:
            if named in self.ids:
                raise XtError(f"the page says that it is not of {named}. {_declare(match.competition)}")
        if self.intake.named.leagues or from_folders(file.folders, self.known)[0] not in (None, *self.ids):
            return None
        for place in self.shelf.raw.partitions():
            if self.shelf.raw.holds(place, f"{match.match_id}.json"):
                return place.league
        raise XtError(f"its competition is not one that this home knows. {_declare(match.competition)}")

    def _offer(self, file: Incoming, match: MatchCopy, is_alone: bool) -> Offer:
        league = self._league_on_page(file, match)
        competition = StatedCompetition(
            league,
            season=match.season,
            kickoff=match.facts.kickoff,
            is_firm=bool(league or match.season),
            folders=file.folders,
            is_required=self.intake.is_kept,
        )
        if match.match_id:
            return Offer.of(file.label, as_copy(match, match.match_id, "provider", competition))
        if is_alone and (number := _id_in(PurePosixPath(file.name).stem, match.day)):
            return Offer.of(file.label, as_copy(match, number, "name", competition))
        number = _id_in(file.folders[0], match.day) if is_alone and file.folders else None
        is_like_an_id = number is not None and 100_000 <= number < 10**7
        return Offer.of(file.label, as_copy(match, number if is_like_an_id else None, "folder", competition))
