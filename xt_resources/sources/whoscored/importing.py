"""Taking saved matches into `raw/`."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import cached_property
from pathlib import Path, PurePosixPath

from xt_resources.competitions import Partition, find_season, fits_season
from xt_resources.errors import XtError
from xt_resources.progress import Progress
from xt_resources.sources.contract import ImportReport, Selection, known_leagues
from xt_resources.sources.held import HeldMatch
from xt_resources.sources.incoming import Incoming, walk
from xt_resources.sources.kinds import Causes
from xt_resources.sources.tabular.matches import Matches, own_sheets
from xt_resources.sources.tabular.sheets import Sheet, sheets
from xt_resources.sources.whoscored.fixtures import load_fixtures
from xt_resources.sources.whoscored.leagues import from_folders, place
from xt_resources.sources.whoscored.pages import MAX_MATCH_BYTES, Match, find_matches
from xt_resources.sources.whoscored.register import OWN_IDS
from xt_resources.sources.whoscored.store import Store, is_better
from xt_resources.sources.whoscored.tables.match import from_rows, match_of, name_of
from xt_resources.storage.home import Home

# What a browser saves beside a page, and what soccerdata keeps beside its events.
_COMPANIONS = re.compile(
    r".*[_-](files|fichiers|dateien|archivos|arquivos|file|bestanden)/|(matches|seasons|previews)/whoscored/",
    re.I,
)
_NO_ID = "it has no id, so it is held under one made of its date and home team"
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


class _Import:
    def __init__(self, home: Home, named: Selection, progress: Progress) -> None:
        self.progress = progress
        self.settings, self.named, self.known = home.settings, named, known_leagues(home)
        self.store = Store(home)
        self.outcomes: dict[int, str] = {}
        self.stated: set[int] = set()  # Ids that a file of this import has in it.
        self.by_folder: dict[int, str] = {}  # New matches that have their folder's number as their id.
        self.not_ids: set[int] = set()  # Numbers of folders that turned out to hold several matches.
        self.notices, self.problems = Causes(), Causes()

    def take(self, file: Incoming) -> None:
        try:
            if tables := sheets(file):
                self.take_tables(file, tables)
                return
            matches = find_matches(file.read(MAX_MATCH_BYTES))
        except XtError as error:
            if _COMPANIONS.match("/".join(file.folders[:2]) + "/") or file.name == "tiers.json":
                self.notices.add(file.label, "passed over, as it is kept beside the matches and is not one")
            else:
                self.problems.add(file.label, error)
            return
        for match in matches:
            try:
                self.keep(file, match, is_alone=len(matches) == 1)
            except XtError as error:
                undated = (
                    "" if match.day else "its startTime is missing or is not like 2022-08-06T15:00:00, and "
                )
                fault = undated if match.events else "it has no event data, and "
                self.problems.add(
                    f"{file.label} ({match.day})" if match.day else file.label, f"{fault}{error}"
                )

    @cached_property
    def listed(self) -> dict[int, HeldMatch]:
        """What the home knows of matches, for a table that leaves out their date, sides or teams' names."""
        places = sorted(self.store.partitions)
        fixtures = (each.facts for place in places for each in load_fixtures(self.store.raw, place).matches)
        held = (entry for place in places for entry in self.store.register.entries(place).values())
        return {each.match_id: each for each in (*fixtures, *(e.match for e in held if not e.is_table))}

    def take_tables(self, file: Incoming, tables: list[Sheet]) -> None:
        for sheet in own_sheets(tables, "whoscored", self.notices, self.problems):
            matches, index = Matches(sheet.batches, match_of), dict.fromkeys(("season", "league"))
            for done, rows in enumerate(matches):
                self.progress(done, len(matches))
                label = sheet.label if len(matches) == 1 else f"{sheet.label} ({name_of(rows)})"
                try:
                    match, advice = from_rows(rows, self.listed)
                    # soccerdata's index names the league and season as its folders do. A workbook has each once.
                    index = {name: rows.first(name) or above for name, above in index.items()}
                    folders = (*filter(None, index.values()), *file.folders)
                    self.keep(replace(file, label=label, folders=folders), match, len(matches) == 1)
                    for line in advice:
                        self.notices.add(sheet.label, line)
                except XtError as error:
                    self.problems.add(label, error)

    def partition(self, file: Incoming, match: Match, found: int | None) -> Partition:
        before = None if found is None else self.store.places[found]
        partition = place(match, file.folders, self.named, self.settings, self.known, before)
        kickoff = None if found is None else self.store.entry(found).match.kickoff
        day = match.day or (kickoff.date() if kickoff else None)
        if day and not fits_season(
            day, partition.season, is_cup=self.settings.is_tournament(partition.league)
        ):
            raise XtError(f"its date is not in the season {partition.season}. Pass the right --season")
        if self.named.leagues and from_folders(file.folders, self.known)[0] not in (None, partition.league):
            self.notices.add(
                file.label, f"its folder names another league, but it goes in {partition.league}"
            )
        if before and before != partition:
            if found in self.outcomes:
                self.notices.add(file.label, f"another copy put this match in {before}, where it stays")
                return before
            self.notices.add(file.label, f"moved from {before} to {partition}")
        return partition

    def _renumbered(self, old: int, new: int) -> None:
        if old in self.outcomes:
            self.outcomes[new] = self.outcomes.pop(old)
        self.by_folder.pop(old, None)

    def _gets_stated_id(self, file: Incoming, stated: int, found: int | None) -> bool:
        """An id in a file is the site's word. Within one import the first word stands, so that it settles."""
        if found != stated and {stated, found} & self.stated:
            return False
        if found != stated and not self.store.is_free(stated):
            if (new_id := self.store.vacate(stated)) is None:
                return False
            self._renumbered(stated, new_id)
            other = self.store.entry(new_id).match
            self.notices.add(file.label, f"another match had its id, {stated}, and is now {other}")
        self.stated.add(stated)
        return True

    def _id_for(
        self, file: Incoming, match: Match, claimed: int | None, found: int | None, by_folder: bool
    ) -> int:
        if match.match_id and self._gets_stated_id(file, match.match_id, found):
            return match.match_id
        is_free = claimed is not None and self.store.is_free(claimed)
        if found is not None:
            # A file's name is a better id than one of ours, if it can be the site's.
            is_better_id = found >= OWN_IDS and is_free and not by_folder and (claimed or 0) >= 100_000
            return claimed if claimed and is_better_id else found
        if claimed and is_free:
            if by_folder:
                self.by_folder[claimed] = file.label
            return claimed
        if (own_id := self.store.own_id(match.facts)) is None:
            raise XtError(
                "another match is already held under its id. Check the file's name"
                if claimed
                else "its match id is unknown. Name the file after the id in the match's address: <id>.json"
            )
        if claimed and not by_folder:
            other = self.store.entry(claimed).match
            self.notices.add(file.label, f"another match, {other}, has its id, so it is held as {own_id}")
        else:
            self.notices.add(file.label, _NO_ID)
        return own_id

    def keep(self, file: Incoming, match: Match, is_alone: bool) -> None:
        claimed = match.match_id or (_id_in(PurePosixPath(file.name).stem, match.day) if is_alone else None)
        by_folder = not claimed and is_alone and bool(file.folders)
        if by_folder and (number := _id_in(file.folders[0], match.day) or 0) not in self.not_ids:
            claimed = number if 100_000 <= number < 10**7 else None
        found = self.store.find(match, claimed)
        partition = self.partition(file, match, found)
        if by_folder and claimed in self.by_folder and found != claimed:
            self.not_ids.add(claimed)
            if new_id := self.store.vacate(claimed):
                self.notices.add(self.by_folder[claimed], _NO_ID)
                self._renumbered(claimed, new_id)
            claimed = None
        match_id = self._id_for(file, match, claimed, found, by_folder)
        held, is_changed = self.store.copy(found), False
        if found is not None:
            is_changed = self.store.move(found, partition, match_id)
            if found != match_id:
                self._renumbered(found, match_id)
                self.notices.add(file.label, f"it was held as match {found}, and is now {match_id}")
            elif claimed not in (None, found) and not by_folder:
                self.notices.add(
                    file.label, f"it is match {found}, by its teams and kick-off, and is held once"
                )
        # A tie may be the user's own correction. Within one import the first copy stands, so that it settles.
        if held is None or is_better(match, held, on_a_tie=match_id not in self.outcomes):
            self.store.write(match_id, partition, match)
            is_changed = True
            if not match.events:
                self.notices.add(file.label, "it has no event data, so builds will list it as rejected")
        elif match.events < held.events or (match.is_table and match.table_gaps != held.table_gaps):
            self.notices.add(file.label, "the fuller copy that is already held stays")
        if self.outcomes.get(match_id, "unchanged") == "unchanged":
            self.outcomes[match_id] = "added" if found is None else "updated" if is_changed else "unchanged"


def import_matches(home: Home, paths: Sequence[Path], named: Selection, progress: Progress) -> ImportReport:
    job = _Import(home, named, progress)
    unopened: list[str] = []
    # Counting what is in an archive would mean reading it twice, so the total may grow.
    total = sum(sum(1 for _ in path.rglob("*.*")) if path.is_dir() else 1 for path in paths)
    for done, file in enumerate(walk(paths, unopened), 1):
        job.take(file)
        progress(done, max(done, total))
    job.store.register.save()
    counts = Counter(job.outcomes.values())
    return ImportReport(
        counts["added"],
        counts["updated"],
        counts["unchanged"],
        list(job.notices),
        [*unopened, *job.problems],
    )
