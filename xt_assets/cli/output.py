"""Results go to standard output; progress and notices go to standard error."""

import csv
import json
import math
import shutil
import sys
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from typing import TYPE_CHECKING, Any

from xt_assets.cli.options import Format
from xt_assets.questions.database import distinct
from xt_resources.text import printable, spreadsheet_safe

if TYPE_CHECKING:
    from xt_resources.progress import Progress


_PIPED_WIDTH = 120  # Where there is no terminal to ask.
_NARROWEST_TEXT = 30  # Text is not wrapped into less room than this.


def notice(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)


def _json_value(value: Any) -> Any:
    if isinstance(value, Decimal):
        return float(value)
    if isinstance(value, dict):
        return {key if isinstance(key, str) else str(key): _json_value(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_json_value(each) for each in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def print_json(content: Any) -> None:
    """Print JSON that any parser reads: NaN and infinity, which it has no words for, are null."""
    print(json.dumps(_json_value(content), default=str, ensure_ascii=False, indent=2))


def _table_column(name: str, values: Sequence[Any]) -> list[str]:
    floats = [abs(value) for value in values if isinstance(value, float)]
    largest = max(floats, default=0)
    places = (
        0
        if all(value.is_integer() for value in floats)
        else 1
        if largest >= 100
        else 2
        if largest >= 10
        else 4
    )
    cells = [
        name,
        *("" if v is None else f"{v:.{places}f}" if isinstance(v, float) else str(v) for v in values),
    ]
    cells = [printable(cell) for cell in cells]
    width = max(map(len, cells))
    cells.insert(1, "-" * width)
    is_number = any(isinstance(value, int | float | Decimal) for value in values)
    return [cell.rjust(width) if is_number else cell.ljust(width) for cell in cells]


def screen_width() -> int:
    return shutil.get_terminal_size((_PIPED_WIDTH, 0)).columns


def _spare(table: list[list[str]]) -> int:
    """Return the room that is left beside a table, which is below 0 if it is too wide."""
    return screen_width() - len("  ".join(column[0] for column in table))


def _fitted(columns: list[list[str]], repeated: int) -> list[list[list[str]]]:
    """Deal columns into tables that fit the terminal, each of which starts with the first `repeated` of them."""
    tables = [columns[: repeated + 1]]
    for column in columns[repeated + 1 :]:
        may_wrap = max(len(column[0]) - _NARROWEST_TEXT, 0) if column is columns[-1] else 0
        if _spare([*tables[-1], column]) + may_wrap < 0:
            tables.append(columns[:repeated])
        tables[-1].append(column)
    return tables


def _lines(table: list[list[str]], may_wrap: bool) -> Iterator[str]:
    """Give a table's lines. Text in its last column that runs past the edge may go on beneath itself."""
    room = max(len(table[-1][0]) + _spare(table), _NARROWEST_TEXT) if may_wrap else sys.maxsize
    for at, (*cells, last) in enumerate(zip(*table, strict=True)):
        is_rule, start = at == 1, "".join(f"{cell}  " for cell in cells)
        pieces = [last[:room]] if is_rule or len(last.rstrip()) <= room else textwrap.wrap(last, room)
        yield (start + f"\n{' ' * len(start)}".join(pieces)).rstrip()


def print_rows(
    columns: Sequence[str],
    rows: Sequence[Sequence[Any]],
    form: Format,
    title: str = "",
    credit: str = "",
    repeated: int = 0,
) -> None:
    """With CSV and JSON the title and credit go to standard error, so that the output parses.

    With `repeated`, a table that is too wide goes on beneath, where that many of its first columns stand again.
    """
    beside = sys.stdout if form is Format.TABLE else sys.stderr
    if title:
        print(printable(title), file=beside)
    if form is Format.JSON:
        keys = distinct(columns)
        print_json([dict(zip(keys, row, strict=True)) for row in rows])
    elif form is Format.CSV:
        csv.writer(sys.stdout).writerows(map(spreadsheet_safe, row) for row in (columns, *rows))
    else:
        cells = [_table_column(name, [row[at] for row in rows]) for at, name in enumerate(columns)]
        for at, table in enumerate(_fitted(cells, repeated) if repeated else [cells]):
            if at:
                print()
            print("\n".join(_lines(table, may_wrap=bool(repeated))))
    if credit:
        print(printable(credit), file=beside)


@contextmanager
def progress_bar(label: str) -> Iterator["Progress"]:
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(escape(label), total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)
