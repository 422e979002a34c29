"""Finding the matches in one's own tables of events."""

from collections.abc import Iterator
from functools import partial

import msgspec
import polars as pl
import zstandard

from xt_resources.competitions import SPLIT_SEASONS, find_league, find_season, is_split, split_season
from xt_resources.errors import XtError
from xt_resources.ids import number_of
from xt_resources.sources.held import HeldMatch
from xt_resources.sources.importer.copies import EVENTS, Copy, Facts, Offer, StatedCompetition
from xt_resources.sources.importer.intake import Intake
from xt_resources.sources.incoming import Incoming
from xt_resources.sources.kinds import what_it_is
from xt_resources.sources.table.events import check_cells
from xt_resources.sources.table.match import from_rows
from xt_resources.sources.table.sides import AWAY, DATE, HOME, LABEL, OPPONENT, MatchKeys
from xt_resources.sources.table.store import Stored, stored_rows
from xt_resources.sources.tabular import layouts
from xt_resources.sources.tabular.cells import Cells
from xt_resources.sources.tabular.dates import day_comes_first
from xt_resources.sources.tabular.matches import PackedMatches, own_sheets, tried_first
from xt_resources.sources.tabular.sheets import ROW, Spreadsheet, sheets
from xt_resources.sources.tabular.xlsx import is_workbook

_LEAGUE = ("league", "competition")
# An empty cell in these means the same as the one above it.
_STATED_ONCE = (
    *(LABEL, DATE, HOME, AWAY, OPPONENT, _LEAGUE, ("season",), ("half_minutes",)),
    *(("pitch_length",), ("pitch_width",), ("direction", "attacking_direction"), ("y_from",)),
)
_COLUMNS = f"the columns {', '.join(names[0] for names in layouts.REQUIRED)}"
_TEMPLATE = "xt template writes one to start from"


def _filled_down(sheet: Spreadsheet, dates: set[str]) -> Iterator[pl.DataFrame]:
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


def _name_of(rows: Cells) -> str:
    teams = " v ".join(filter(None, (rows.first(*HOME), rows.first(*AWAY))))
    name = ", ".join(filter(None, (teams or rows.first(*LABEL), rows.first(*DATE))))
    return name[:100] or f"from row {rows.rows[ROW][0]}"


def _competition(match: Stored, rows: Cells) -> StatedCompetition:
    league, typed = rows.first(*_LEAGUE), rows.first("season")
    season = typed and find_season(typed.removesuffix(".0"))
    if typed and not season:
        raise XtError(f"its season is {typed[:40]!r}. Write it like 2024-25, or 2024 for one within a year")
    if season and not is_split(season) and find_league(league or "") in SPLIT_SEASONS:
        season = split_season(2020) if season == "2021" else None  # As soccerdata has it.
    return StatedCompetition(league, season=season, kickoff=match.about.kickoff)


def facts_of(match: Stored, rows: Cells | None = None) -> Facts:
    """A match with no id gets one from its date and teams, which is the same in every home."""
    about = match.about
    teams = about.home_team_id, about.away_team_id
    when = str(about.kickoff.date()) if about.kickoff else about.label or about.file_name
    match_id = number_of(about.given_id) if about.given_id else 0
    return Facts(
        HeldMatch(
            match_id,
            about.kickoff,
            number_of(teams[0]),
            number_of(teams[1]),
            about.home_team,
            about.away_team,
        ),
        _competition(match, rows or stored_rows(match)),
        spare_id=number_of("/".join([when, *sorted(teams)])),
        is_typed=True,
        title=about.label,
        file_name=about.file_name,
    )


def as_copy(match: Stored, rows: Cells | None = None) -> Copy:
    return Copy(facts_of(match, rows), {EVENTS: msgspec.json.encode(match)})


def _in_sheet(intake: Intake, file: Incoming, sheet: Spreadsheet) -> Iterator[Offer]:
    if lacking := layouts.lacking(sheet.header):
        raise XtError(f"it lacks the column {' and the column '.join(lacking)}; {_TEMPLATE}")
    if {"dx", "dy", "periodid"} <= set(map(layouts.key, sheet.header)):
        raise XtError("it is atomic SPADL, which has no results; import the SPADL that it was made from")
    dates: set[str] = set()
    matches = PackedMatches(tried_first(_filled_down(sheet, dates), check_cells), MatchKeys())
    for done, rows in enumerate(matches):
        intake.progress(done, len(matches))
        label = sheet.label if len(matches) == 1 else f"{sheet.label} ({_name_of(rows)})"
        with intake.reading(label):
            if len(rows) <= 2 and len(matches) > 1:
                raise XtError(
                    f"row {rows.rows[ROW][0]} would be a match almost by itself. Check its date and teams"
                )
            name = file.name + sheet.label.removeprefix(file.label)
            match, advice = from_rows(rows, name, day_comes_first(dates))
            for line in advice:
                intake.notices.add(sheet.label, line)
            copy = as_copy(match, rows)
            # An offer may wait for the rest of the import, so it is packed.
            packed = zstandard.compress(copy.files[EVENTS], 1)
            yield Offer(label, copy.facts.competition, partial(_unpacked, copy.facts, packed))


def _unpacked(facts: Facts, packed: bytes) -> Copy:
    return Copy(facts, {EVENTS: zstandard.decompress(packed)})


def offers(intake: Intake) -> Iterator[Offer]:
    for file in intake.files():
        with intake.reading(file.label):
            if not (found := sheets(file)):
                head = file.head()
                cause = what_it_is(head, "table", "a table of events")
                is_sheet = head.startswith(b"PAR1") or is_workbook(file.name, head) or "(CSV)" in cause
                raise XtError(f"it has no header with {_COLUMNS}; {_TEMPLATE}" if is_sheet else cause)
            for sheet in own_sheets(found, "table", intake.notices, intake.problems):
                with intake.reading(sheet.label):
                    yield from _in_sheet(intake, file, sheet)
