"""Matrices as other people publish them: a grid of numbers, in CSV or JSON.

In memory, row 0 is the right touchline and the last column is at the goal attacked.
"""

import csv
import io
import json
import re
from hashlib import sha256

import numpy as np
import polars as pl

from xt_assets.stages.threat.matrix import Parts, XtMatrix, zone_rows
from xt_resources.errors import XtError
from xt_resources.settings.models import Recipe
from xt_resources.zones import MAX_ZONES, grid

MAX_BYTES = 1_000_000
_NUMBER = re.compile(r"([-+]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:[eE][-+]?\d+)?)\s*(%?)")
_NO_VALUE = re.compile(r"nan?|n/a|null|none|-|#[\w/]+[!?]?", re.IGNORECASE)
# Columns and rows of the grids that people publish.
_USUAL_SHAPES = {(12, 8), (16, 12), (18, 12), (21, 17), (24, 16), (32, 24)}

Line = tuple[int, list[str]]  # Its number in the file, and its cells.


def _number(cell: str) -> float | None:
    found = _NUMBER.fullmatch(cell)
    return float(found[1].replace(",", ".")) / (100 if found[2] else 1) if found else None


def _holds_values(cells: list[str]) -> bool:
    """Titles, headings and row numbers have no number between 0 and 1; an edge of a grid may be all 0."""
    numbers = [0 if _NO_VALUE.fullmatch(cell) else _number(cell) for cell in cells if cell]
    return any(number and 0 < abs(number) < 1 for number in numbers) or numbers.count(0) > 1


def _split(text: str, separator: str) -> list[Line]:
    rows = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    return [(rows.line_num, [cell.strip().lstrip("'") for cell in row]) for row in rows if row]


def _trimmed(holds_values: list[bool]) -> slice:
    kept = np.flatnonzero(holds_values)
    return slice(kept[0], kept[-1] + 1) if len(kept) else slice(0, 0)


def _check_is_whole(width: int, height: int, before: bool, after: list[str], other_rows: bool) -> None:
    """What surrounds a grid may be a part of it that has lost its values, and the rest would be stretched."""
    if (width, height) in _USUAL_SHAPES:
        return
    if (after and not any(after)) or ((before or after) and (width + 1, height) in _USUAL_SHAPES):
        part = "last column" if after else "first column"
    elif other_rows and (width, height + 1) in _USUAL_SHAPES:
        part = "row"
    else:
        return
    raise XtError(
        f"it has a {part} with no xT values, which leaves {width} x {height}. "
        f"Fill that in or, if {width} x {height} is right, delete it and its separators"
    )


def _read_csv(text: str) -> list[Line]:
    """The cells of the grid, without the titles, headings and labels around it."""

    def fractions(lines: list[Line]) -> int:
        return sum(0 < (_number(cell) or 0) < 1 for _, cells in lines for cell in cells)

    separator, written = max(((each, _split(text, each)) for each in ",;\t| "), key=lambda s: fractions(s[1]))
    lines = [line for line in written if any(line[1])]
    lines = lines[_trimmed([_holds_values(cells) for _, cells in lines])]
    width = max((len(cells) for _, cells in lines), default=0)
    if width * len(lines) > 100 * MAX_ZONES:
        raise XtError(f"it is far larger than a grid, which has at most {MAX_ZONES} zones")
    padded = ([*cells, *[""] * (width - len(cells))] for _, cells in lines)
    columns = [list(column) for column in zip(*padded, strict=True)]
    kept = _trimmed([_holds_values(column) for column in columns])
    if columns[kept]:
        # Spaces or a rule at the end of a line are no column.
        after = columns[kept.stop] if columns[kept.stop :] and separator not in " |" else []
        other_rows = sum(len(cells) > 1 for _, cells in written) > len(lines)
        _check_is_whole(len(columns[kept]), len(lines), kept.start > 0, after, other_rows)
    return [(number, [column[at] for column in columns[kept]]) for at, (number, _) in enumerate(lines)]


def _read_json(text: str) -> list[Line]:
    rows = json.loads(text)
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows):
        raise XtError("its JSON is not a list of rows, each a list of numbers")
    return [(number, [str(cell) for cell in row]) for number, row in enumerate(rows, 1)]


def is_json(text: str) -> bool:
    return re.match(r"\s*(\{|\[\s*[\[\]\d])", text) is not None


def read_grid(text: str) -> np.ndarray:
    """The grid as it is written. Raises XtError with what is wrong."""
    try:
        lines = _read_json(text) if is_json(text) else _read_csv(text)
    except (ValueError, RecursionError, csv.Error) as error:
        raise XtError(f"it cannot be read as {'JSON' if is_json(text) else 'CSV'} ({error})") from error
    if len(lines) < 2 or len(lines[0][1]) < 2:
        raise XtError("it holds no grid of at least 2 x 2 values between 0 and 1")
    width = len(lines[0][1])
    if len(lines) * width > MAX_ZONES:
        raise XtError(f"it has {len(lines) * width} zones, and the most is {MAX_ZONES}")
    for number, cells in lines:
        if len(cells) != width or "" in cells:
            raise XtError(f"row {number} has {sum(map(bool, cells))} values, where the grid is {width} wide")
        for cell in cells:
            if (value := _number(cell)) is None or not 0 <= value <= 1:
                raise XtError(f"row {number} has {cell[:30]!r}, which is not a number from 0 to 1")
    return np.array([[_number(cell) for cell in cells] for _, cells in lines]).round(12)


def check_direction(values: np.ndarray) -> None:
    along, across = values[:, -1].mean() - values[:, 0].mean(), values[-1].mean() - values[0].mean()
    if abs(across) > abs(along):
        raise XtError(
            "its values grow from top to bottom. Transpose it, so that the goal attacked is on the right"
        )
    if along < 0:
        raise XtError(
            "its values grow towards the left. Reverse its columns, so that the goal attacked is on the right"
        )


def imported_matrix(name: str, values: np.ndarray, origin: str) -> Parts:
    across, along = values.shape
    digest = sha256(json.dumps(values.tolist()).encode()).hexdigest()[:10]
    # Of a recipe, only what is rated applies to a matrix that was fitted elsewhere.
    rated = {
        key: Recipe().choices()[key] for key in ("moves", "rate_crosses", "stray_passes", "set_piece_play")
    }
    about = {"choices": json.dumps({"zones": f"{along}x{across}"} | rated), "trained_on": origin}
    zones = zone_rows(grid(along, across)).with_columns(xt=values.ravel())
    horizons = transitions = pl.DataFrame()
    return Parts(zones, transitions, horizons, pl.DataFrame(about)).named(
        f"{name}-{digest}", name, "imported"
    )


def as_grid(matrix: XtMatrix, shape: tuple[int, int] | None = None) -> np.ndarray:
    """Give the mean xT over each cell of a grid of so many columns and rows, by default the matrix's own."""
    if (shape := shape or matrix.zones.grid_shape) is None:
        raise XtError(
            f"{matrix.id} has zones of different sizes, so it is no grid. Name a recipe such as singh, "
            "or list its zones with xt matrix show --format csv."
        )
    cells = grid(*shape)
    if shape == matrix.zones.grid_shape:
        values = matrix.xt[matrix.zones.locate(*cells.centres)]
    else:
        shares = cells.shares_in(matrix.zones)
        values = matrix.xt @ shares / shares.sum(axis=0)
    return values.reshape(shape[::-1])
