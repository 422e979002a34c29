"""Reading a spreadsheet of players: who each row is about, and what it says."""

import re
from dataclasses import dataclass, field
from datetime import date

import polars as pl

from xt_resources.competitions import find_season
from xt_resources.errors import XtError
from xt_resources.names.roster import Sought
from xt_resources.sources.incoming import Incoming
from xt_resources.sources.lists.fact_columns import ColumnReader, FactColumn, is_id, name_of
from xt_resources.sources.tabular.cells import Cells, trimmed
from xt_resources.sources.tabular.layouts import key
from xt_resources.sources.tabular.sheets import ROW, Spreadsheet, sheets

MAX_ROWS, MAX_COLUMNS, MAX_CELLS = 50_000, 200, 2_000_000
_NAME = ("player", "player_name", "name", "full_name", "spieler", "jugador", "joueur")
_ALSO_KNOWN = ("full_name", "long_name", "known_as", "nickname", "short_name", "web_name")
_FIRST, _LAST = (
    ("first_name", "forename", "given_name"),
    ("last_name", "surname", "second_name", "family_name"),
)
_TEAM = ("team", "club", "squad", "team_name", "club_name", "current_club", "current_club_name", "verein")
# `xt players --unplaced` writes these, and they come back with the corrections.
_OF_THE_UNPLACED = ("file", "row", "why", "nearest")
_NEEDS = "it has no header with a column named player, or an id such as player_id, beside other columns"


@dataclass
class PlayerSheet:
    label: str
    numbers: list[int]  # Of its rows, as a spreadsheet shows them.
    sought: list[Sought]
    # Each column that is not the name, the club or the season, and its value in each row.
    columns: list[tuple[FactColumn, list[str | None]]]
    notices: list[str] = field(default_factory=list)

    @property
    def ids(self) -> dict[str, list[str | None]]:
        return {column.name: values for column, values in self.columns if is_id(column.name)}


def _is_header(row: list[str]) -> str | None:
    cells = [cell.strip(' "') for cell in row if cell.strip(' "')]
    keys = set(map(key, cells))
    has_ids = any(re.fullmatch(r"([a-z]+_){0,2}id", name_of(cell)) for cell in cells)
    is_named = has_ids or not keys.isdisjoint(map(key, (*_NAME, *_LAST)))
    return "players" if is_named and len(cells) > 1 else None


def _plain(texts: pl.Series) -> pl.Series:
    """Text is the same however its accents, spaces and apostrophes were saved."""
    return texts.str.normalize("NFC").str.replace_all(r"[\s\p{Cc}]+", " ").str.replace_all("\u2019", "'")


def _texts(cells: Cells, *names: str) -> list[str | None]:
    return _plain(cells.text(*names)).to_list()


def _names(cells: Cells) -> list[tuple[str, ...]]:
    parts = zip(_texts(cells, *_FIRST), _texts(cells, *_LAST), strict=True)
    whole = [" ".join(filter(None, each)) for each in parts]
    columns = [_texts(cells, *_NAME), whole, *(_texts(cells, name) for name in _ALSO_KNOWN)]
    return [tuple(dict.fromkeys(filter(None, names))) for names in zip(*columns, strict=True)]


def _fact_headers(cells: Cells, only_who: bool) -> dict[str, str]:
    """Give the header of each fact by its name."""
    groups = (_NAME, _FIRST, _LAST, _TEAM, ("season",), *((name,) for name in _ALSO_KNOWN))
    used = {ROW, *(cells.find(*names) for names in groups)}
    if cells.find("nearest") and cells.find("why"):
        used |= set(map(cells.find, _OF_THE_UNPLACED))
    headers: dict[str, str] = {}
    for header in cells.rows.columns:
        name = name_of(header)
        is_wanted = not only_who or is_id(name) or name == "birth_date"
        if header in used or not is_wanted or re.fullmatch(r"unnamed(_0)?", name):
            continue
        if not cells.rows[header].equals(cells.rows[headers.setdefault(name, header)]):
            raise XtError(f"its columns {headers[name]} and {header} are both {name}; rename or delete one")
    return headers


def read_rows(label: str, rows: pl.DataFrame, season: str | None, only_who: bool = False) -> PlayerSheet:
    """Read rows of text, which have their numbers under `ROW`. With `only_who`, only what tells who each is."""
    cells = Cells(rows)
    headers = _fact_headers(cells, only_who)
    # By position, as `Cells` takes headers that differ only in their signs for one.
    own = {header: _plain(trimmed(rows[header])) for header in headers.values()}
    reader = ColumnReader(text for each in own.values() for text in each.drop_nulls().unique())
    columns, notices = [], list[str]()
    for header, texts in own.items():
        column = reader.read(header, texts.drop_nulls())
        for cause in list(dict.fromkeys(column.faults.values())):
            cells.fault(
                texts.is_in([text for text, why in column.faults.items() if why == cause]), cause, texts
            )
        columns.append((column, [column.values.get(text) or None for text in texts]))
        notices += (f"{label}: {notice}." for notice in column.notices)
    stated = cells.text("season")
    seasons = {text: find_season(text) for text in stated.drop_nulls().unique()}
    cells.fault(
        stated.is_in([text for text, found in seasons.items() if not found]), "which is no season", stated
    )
    cells.check()
    by_name = {column.name: values for column, values in columns}
    nothing = [None] * len(cells)
    births = [date.fromisoformat(day) if day else None for day in by_name.get("birth_date", nothing)]
    who = zip(_names(cells), _texts(cells, *_TEAM), births, stated, strict=True)
    sought = [Sought(names, team, born, season or seasons.get(text)) for names, team, born, text in who]
    if season and len(seasons) > 1:
        raise XtError("its column season names several seasons; leave out --season")
    return PlayerSheet(label, rows[ROW].to_list(), sought, columns, notices)


def _whole(sheet: Spreadsheet) -> pl.DataFrame | None:
    if len(sheet.header) > MAX_COLUMNS:
        raise XtError(f"it has over {MAX_COLUMNS} columns; delete those that you do not need")
    batches, most = [], min(MAX_ROWS, MAX_CELLS // len(sheet.header))
    for batch in sheet.batches:
        batches.append(batch)
        if sum(map(len, batches)) > most:
            raise XtError(f"it has over {most:,} rows; keep only the leagues that you follow")
    return pl.concat(batches) if batches else None


def read_sheets(file: Incoming, season: str | None) -> list[PlayerSheet]:
    """Read each sheet of a file that lists players. An error's message is a cause, to put after the file's name."""
    if not (found := sheets(file, _is_header)):
        raise XtError(_NEEDS)
    read, notices = [], []
    for sheet in found:
        if not sheet.source or (rows := _whole(sheet)) is None:
            notices.append(f"{sheet.label}: passed over, as it lists no players.")
            continue
        read.append(read_rows(sheet.label, rows, season))
        if sheet.passed_over:
            numbers = ", ".join(map(str, sheet.passed_over[:10]))
            notices.append(
                f"{sheet.label}: rows with only a name, a note or a total are passed over: {numbers}."
            )
    if not read:
        raise XtError("it has a header and no rows")
    read[0].notices += notices
    return read
