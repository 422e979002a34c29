"""Taking one's own tables of events into `raw/`."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import polars as pl

from xt_resources.competitions import (
    SPLIT_SEASONS,
    Partition,
    find_season,
    fits_season,
    is_split,
    split_season,
)
from xt_resources.errors import XtError
from xt_resources.progress import Progress
from xt_resources.sources.contract import ImportReport, Selection, known_leagues
from xt_resources.sources.incoming import Incoming, walk
from xt_resources.sources.kinds import Causes, what_it_is
from xt_resources.sources.placing import Placer, Said
from xt_resources.sources.table.match import from_rows
from xt_resources.sources.table.sides import AWAY, DATE, HOME, LABEL
from xt_resources.sources.table.store import About, Store
from xt_resources.sources.tabular import layouts
from xt_resources.sources.tabular.cells import Cells, as_id, word_key
from xt_resources.sources.tabular.dates import day_comes_first, read_date
from xt_resources.sources.tabular.matches import Matches, own_sheets
from xt_resources.sources.tabular.sheets import ROW, Sheet, sheets
from xt_resources.sources.tabular.xlsx import is_workbook
from xt_resources.storage.home import Home

_LEAGUE = ("league", "competition")
# An empty cell in these means the same as the one above it.
_STATED_ONCE = (
    *(LABEL, DATE, HOME, AWAY, _LEAGUE, ("season",), ("half_minutes",)),
    *(("pitch_length",), ("pitch_width",), ("direction", "attacking_direction"), ("y_from",)),
)
_COLUMNS = f"the columns {', '.join(names[0] for names in layouts.REQUIRED)}"
_TEMPLATE = "xt template writes one to start from"


def _filled_down(sheet: Sheet, dates: set[str]) -> Iterator[pl.DataFrame]:
    """Collects the `dates`, too. A row that only introduces a match is no event."""
    above: dict[str, str | None] = {}
    for batch in sheet.batches:
        rows = Cells(batch)
        filled = {
            name: rows.text(name).forward_fill() for names in _STATED_ONCE if (name := rows.find(*names))
        }
        filled = {
            name: text.fill_null(above[name]) if above.get(name) else text for name, text in filled.items()
        }
        above = {name: text[-1] for name, text in filled.items()}
        dates.update(filled[name].drop_nulls().unique() if (name := rows.find(*DATE)) else ())
        is_event = pl.any_horizontal(pl.exclude(ROW, *filled).str.strip_chars() != "")
        yield batch.with_columns(**filled).filter(is_event)


def _day(text: str) -> str:
    with suppress(XtError):
        return str(read_date(text, day_first=True).date())
    return text


def _match_of(rows: Cells) -> pl.Series:
    parts: list[tuple[pl.Series, Callable[[str], str]]] = [
        (as_id(rows.text(*LABEL)), word_key),
        (rows.text(*DATE), _day),
    ]
    parts += [(rows.text(*side), word_key) for side in (HOME, AWAY)]
    keys = [
        text.replace_strict(
            {each: plain(each) for each in text.drop_nulls().unique()}, default="", return_dtype=pl.String
        ).alias(str(at))
        for at, (text, plain) in enumerate(parts)
    ]
    return pl.DataFrame(keys).select(pl.concat_str(pl.all().fill_null(""), separator="/")).to_series()


def _name_of(rows: Cells) -> str:
    teams = " v ".join(filter(None, (rows.first(*HOME), rows.first(*AWAY))))
    name = ", ".join(filter(None, (teams or rows.first(*LABEL), rows.first(*DATE))))
    return name[:100] or f"from row {rows.rows[ROW][0]}"


class _Import:
    def __init__(self, home: Home, named: Selection, progress: Progress) -> None:
        self.placer, self.progress = Placer(home.settings, named, known_leagues(home)), progress
        self.store = Store(home.raw("table"))
        self.outcomes: dict[int, str] = {}
        self.notices, self.problems = Causes(), Causes()

    def partition(self, label: str, rows: Cells, about: About, held: Partition | None) -> Partition:
        league, typed = rows.first(*_LEAGUE), rows.first("season")
        season = typed and find_season(typed.removesuffix(".0"))
        if typed and not season:
            raise XtError(
                f"its season is {typed[:40]!r}. Write it like 2024-25, or 2024 for one within a year"
            )
        said = Said(about.kickoff, league, season=season)
        if season and not is_split(season) and self.placer.league(said) in SPLIT_SEASONS:
            said = said._replace(
                season=split_season(2020) if season == "2021" else None
            )  # As soccerdata has it.
        if held:  # A correction may be of the league, the season or the date.
            fits = not about.kickoff or fits_season(about.kickoff.date(), held.season, is_cup=True)
            held = Partition("" if league else held.league, held.season if fits and not said.season else "")
        partition, notices = self.placer.place(said, held)
        for notice in notices:
            self.notices.add(label, notice)
        return partition

    def keep(self, file: Incoming, sheet: Sheet, rows: Cells, day_first: bool | None) -> None:
        match, advice = from_rows(rows, file.name + sheet.label.removeprefix(file.label), day_first)
        about, found = match.about, self.store.find(match.about, self.outcomes)
        if found in self.outcomes:
            self.notices.add(
                sheet.label, f"match {about.held_as(found)} came earlier in this import, and that copy stays"
            )
            return
        partition = self.partition(
            sheet.label, rows, about, None if found is None else self.store.places[found]
        )
        match_id = self.store.new_id(about) if found is None else found
        before = self.store.held.get(match_id)
        if before and (before.teams != about.teams or before.kickoff != about.kickoff):
            self.notices.add(sheet.label, f"by its events, it corrects match {before.held_as(match_id)}")
        twins = [
            each for each, held in self.store.held.items() if each != match_id and about.is_same_play(held)
        ]
        if twins and not before:
            self.notices.add(
                sheet.label, f"it has a match with the events of match {twins[0]}; xt remove takes one out"
            )
        for line in advice:
            self.notices.add(sheet.label, line)
        is_changed = self.store.write(match_id, partition, match)
        self.outcomes[match_id] = "added" if found is None else "updated" if is_changed else "unchanged"

    def take_sheet(self, file: Incoming, sheet: Sheet) -> None:
        if lacking := layouts.lacking(sheet.header):
            raise XtError(f"it lacks the column {' and the column '.join(lacking)}; {_TEMPLATE}")
        if {"dx", "dy", "periodid"} <= set(map(layouts.key, sheet.header)):
            raise XtError("it is atomic SPADL, which has no results; import the SPADL that it was made from")
        dates: set[str] = set()
        matches = Matches(_filled_down(sheet, dates), _match_of)
        for done, rows in enumerate(matches):
            self.progress(done, len(matches))
            try:
                if len(rows) <= 2 and len(matches) > 1:
                    raise XtError(
                        f"row {rows.rows[ROW][0]} would be a match almost by itself. Check its date and teams"
                    )
                self.keep(file, sheet, rows, day_comes_first(dates))
            except XtError as error:
                self.problems.add(
                    sheet.label if len(matches) == 1 else f"{sheet.label} ({_name_of(rows)})", error
                )

    def take(self, file: Incoming) -> None:
        if not (found := sheets(file)):
            head = file.head()
            cause = what_it_is(head, "table", "a table of events")
            is_sheet = head.startswith(b"PAR1") or is_workbook(file.name, head) or "(CSV)" in cause
            raise XtError(f"it has no header with {_COLUMNS}; {_TEMPLATE}" if is_sheet else cause)
        for sheet in own_sheets(found, "table", self.notices, self.problems):
            try:
                self.take_sheet(file, sheet)
            except XtError as error:
                self.problems.add(sheet.label, error)


def import_tables(home: Home, paths: Sequence[Path], named: Selection, progress: Progress) -> ImportReport:
    job, unopened = _Import(home, named, progress), list[str]()
    for file in walk(paths, unopened):
        try:
            job.take(file)
        except XtError as error:
            job.problems.add(file.label, error)
    counts = Counter(job.outcomes.values())
    return ImportReport(
        counts["added"], counts["updated"], counts["unchanged"], list(job.notices), [*unopened, *job.problems]
    )
