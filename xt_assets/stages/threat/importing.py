"""Taking a published grid into a home."""

from pathlib import Path
from typing import NamedTuple

import polars as pl

from xt_assets.stages.threat import grids
from xt_assets.stages.threat.matrix import Parts, XtMatrix
from xt_assets.stages.threat.store import IMPORTED, Store
from xt_resources.errors import UsageError, XtError, unknown
from xt_resources.storage.home import Home, is_stored_matrix
from xt_resources.text import decode, slug

_TOUCHLINES = ("left", "right")
MAX_SAVED_BYTES = 100_000_000


class Imported(NamedTuple):
    name: str
    matrix_id: str
    size: str
    notices: list[str]


def import_matrix(home: Home, matrix: Parts, name: str) -> Imported:
    """Keep a matrix under a name, as one that was imported. An earlier one of that name is kept under its id."""
    store, notices, name = Store(home.create()), [], slug(name)[:60].strip("-") or IMPORTED
    if name in (*home.settings.recipes, "pooled", "league"):
        name += "-imported"
    matrix_id = f"{name}-{matrix.about('matrix_id').rpartition('-')[2]}"
    if name in store.files(IMPORTED) and (old := store.load(IMPORTED, name)).about("matrix_id") != matrix_id:
        store.keep(old)
        notices.append(f"The earlier {name} is kept as {old.about('matrix_id')}.")
    store.save(IMPORTED, name, matrix.named(matrix_id, name, IMPORTED))
    zones = XtMatrix.of(matrix).zones
    return Imported(
        name,
        matrix_id,
        "{} x {}".format(*zones.grid_shape) if zones.grid_shape else f"{len(zones)} zones",
        notices,
    )


def saved_matrix(file: Path) -> Parts:
    """Read a matrix that was saved whole, with its zones and all their parts."""
    try:
        if file.stat().st_size > MAX_SAVED_BYTES:
            raise XtError("it is too large")
        XtMatrix.of(matrix := Parts.from_json(file.read_bytes()))
    except (ValueError, KeyError, TypeError, RecursionError, XtError, pl.exceptions.PolarsError) as error:
        raise XtError(f"{file} is not a whole matrix as xt saves one. Save it again.") from error
    return matrix


def import_grid(home: Home, file: Path, name: str | None = None, first_row: str | None = None) -> Imported:
    """`first_row` is that row's touchline. Default: right for CSV, and left for JSON, as socceraction writes it."""
    if first_row not in (None, *_TOUCHLINES):
        raise unknown("touchline", str(first_row), _TOUCHLINES)
    if not file.is_file():
        raise UsageError(f"There is no file {file}.")
    if is_stored_matrix(file):
        return import_matrix(home, saved_matrix(file), name or file.stem)
    try:
        if file.stat().st_size > grids.MAX_BYTES:
            raise XtError("it is over 1 MB, far more than a grid takes")
        text = decode(file.read_bytes())
        values = grids.read_grid(text)
        grids.check_direction(values)
    except XtError as error:
        raise XtError(f"{file} is not a grid of xT values in CSV or JSON: {error}.") from error
    side = first_row or ("left" if grids.is_json(text) else "right")
    matrix = grids.imported_matrix(IMPORTED, values[::-1] if side == "left" else values, file.name)
    imported = import_matrix(home, matrix, name or file.stem)
    if (values != values[::-1]).any():
        imported.notices.append(
            f"The first row is taken as the attack's {side} touchline; --first-row changes that."
        )
    return imported
