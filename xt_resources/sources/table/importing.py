"""Taking one's own tables of events into `raw/`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path

import polars as pl

from xt_resources.competitions import (
    SPLIT_SEASONS,
    Partition,
    find_league,
    find_season,
    fits_season,
    is_split,
    running_season,
)
from xt_resources.errors import XtError
from xt_resources.progress import Progress
from xt_resources.sources.contract import ImportReport, Selection, known_leagues
from xt_resources.sources.incoming import Incoming, walk
from xt_resources.sources.kinds import Causes, what_it_is
from xt_resources.sources.table.events import as_id
from xt_resources.sources.table.match import AWAY, DATE, HOME, LABEL, from_rows
from xt_resources.sources.table.pitch import ASSUMED_PITCH
from xt_resources.sources.table.store import About, Store
from xt_resources.sources.tabular import layouts
from xt_resources.sources.tabular.cells import Cells, word_key
from xt_resources.sources.tabular.dates import day_comes_first, read_date
from xt_resources.sources.tabular.matches import Matches, own_sheets
from xt_resources.sources.tabular.sheets import ROW, Sheet, sheets
from xt_resources.storage.home import Home
from xt_resources.text import slug

DEFAULT_LEAGUE = "my-matches"
_LEAGUE = ("league", "competition")
# An empty cell in these means the same as the one above it.
_STATED_ONCE = (
    *(LABEL, DATE, HOME, AWAY, _LEAGUE, ("season",), ("half_minutes",)),
    *(("pitch_length",), ("pitch_width",), ("direction", "attacking_direction"), ("y_from",)),
)
_WANTED = f"a table of events, with the columns {', '.join(names[0] for names in layouts.REQUIRED)}"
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
    parts = [(as_id(rows.text(*LABEL)), word_key), (rows.text(*DATE), _day)]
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
    return ", ".join(filter(None, (teams or rows.first(*LABEL), rows.first(*DATE))))[:100]


class _Import:
    def __init__(self, home: Home, named: Selection, progress: Progress) -> None:
        self.settings, self.named, self.known, self.progress = (
            home.settings,
            named,
            known_leagues(home),
            progress,
        )
        self.store = Store(home.raw("table"))
        self.outcomes: dict[int, str] = {}
        self.notices, self.problems = Causes(), Causes()

    def partition(self, file: Incoming, rows: Cells, about: About, held: Partition | None) -> Partition:
        """From the options, else the table, else where the match is held, else its folders and its date."""
        typed, day = rows.first(*_LEAGUE), about.kickoff.date() if about.kickoff else None
        leagues = (
            *self.named.leagues,
            typed and (find_league(typed, self.known) or slug(typed)[:80].strip("-")),
            held and held.league,
            *(find_league(folder, self.known) for folder in file.folders[:2]),
        )
        league = next(filter(None, leagues), DEFAULT_LEAGUE)
        is_cup, typed = self.settings.is_tournament(league), rows.first("season")
        season = next(iter(self.named.seasons), typed and find_season(typed.removesuffix(".0")))
        if typed and not season:
            raise XtError(
                f"its season is {typed[:40]!r}. Write it like 2024-25, or 2024 if it is played within a year"
            )
        if season and day and league in SPLIT_SEASONS and not is_split(season):
            season = None  # soccerdata writes 2020-21 as 2021.
        if season and day and not fits_season(day, season, is_cup=is_cup):
            raise XtError(f"its date, {day}, is not in the season {season}")
        others = (held and held.season, *map(find_season, file.folders[:2]))
        fitting = (each for each in others if each and (not day or fits_season(day, each, is_cup=is_cup)))
        by_date = day and running_season(day, split=league in SPLIT_SEASONS or not is_cup)
        if not (season := season or next(fitting, by_date)):
            raise XtError("it has neither a date nor a season. Add the column date, or pass --season")
        if not any(leagues):
            self.notices.add(
                file.label, f"it names no league, so it goes in {league}. Pass --league for another"
            )
        return Partition(league, season)

    def keep(self, file: Incoming, sheet: Sheet, rows: Cells, day_first: bool | None) -> None:
        match = from_rows(rows, file.name + sheet.label.removeprefix(file.label), day_first)
        about, found = match.about, self.store.find(match.about, self.outcomes)
        if found in self.outcomes:
            self.notices.add(
                sheet.label, f"match {about.held_as(found)} came earlier in this import, and that copy stays"
            )
            return
        partition = self.partition(file, rows, about, None if found is None else self.store.places[found])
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
        if ASSUMED_PITCH in about.inferred:
            self.notices.add(
                sheet.label, f"{ASSUMED_PITCH}. State yours in the columns pitch_length and pitch_width"
            )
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
            raise XtError(what_it_is(file.head(), "table", _WANTED))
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
