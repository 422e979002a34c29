"""Taking a published grid into a home."""

from pathlib import Path
from typing import NamedTuple

from xt_assets.stages.threat import grids
from xt_assets.stages.threat.store import IMPORTED, Store
from xt_resources.errors import UsageError, XtError, unknown
from xt_resources.storage.home import Home
from xt_resources.text import decode, slug

_TOUCHLINES = ("left", "right")


class Imported(NamedTuple):
    name: str
    matrix_id: str
    size: str
    notices: list[str]


def import_grid(home: Home, file: Path, name: str | None = None, first_row: str | None = None) -> Imported:
    """`first_row` is that row's touchline. Default: right for CSV, and left for JSON, as socceraction writes it."""
    if first_row not in (None, *_TOUCHLINES):
        raise unknown("touchline", str(first_row), _TOUCHLINES)
    if not file.is_file():
        raise UsageError(f"There is no file {file}.")
    try:
        if file.stat().st_size > grids.MAX_BYTES:
            raise XtError("it is over 1 MB, far more than a grid takes")
        text = decode(file.read_bytes())
        values = grids.read_grid(text)
        grids.check_direction(values)
    except XtError as error:
        raise XtError(f"{file} is not a grid of xT values in CSV or JSON: {error}.") from error
    side = first_row or ("left" if grids.is_json(text) else "right")
    store, notices = Store(home.create()), []
    name = slug(name or file.stem)[:60].strip("-") or IMPORTED
    if name in (*home.settings.recipes, "pooled", "league"):
        name += "-imported"
    matrix = grids.imported_matrix(name, values[::-1] if side == "left" else values, file.name)
    matrix_id = matrix.about("matrix_id")
    if name in store.files(IMPORTED) and (old := store.load(IMPORTED, name)).about("matrix_id") != matrix_id:
        store.keep(old)
        notices.append(f"The earlier {name} is kept as {old.about('matrix_id')}.")
    store.save(IMPORTED, name, matrix)
    if (values != values[::-1]).any():
        notices.append(f"The first row is taken as the attack's {side} touchline; --first-row changes that.")
    return Imported(name, matrix_id, f"{values.shape[1]} x {values.shape[0]}", notices)
