"""A table of events to start from."""

import csv
import io
from pathlib import Path

from xt_resources.errors import UsageError, XtError

TEMPLATE = Path(__file__).with_suffix(".csv")


def _as_workbook(text: str) -> bytes:
    import openpyxl

    book, content = openpyxl.Workbook(), io.BytesIO()
    book.active.title, book.active.freeze_panes = "Events", "A2"
    for row in csv.reader(text.splitlines()):
        book.active.append([int(cell) if cell.isdecimal() else cell or None for cell in row])
    book.save(content)
    return content.getvalue()


def write_template(path: Path) -> None:
    """As CSV or xlsx, by the name. A file that is there may hold someone's work, and is never written over."""
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise UsageError(f"Name a file that ends in .csv or .xlsx, not {path}.")
    text = TEMPLATE.read_text(encoding="utf-8")
    content = text.encode() if path.suffix.lower() == ".csv" else _as_workbook(text)
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with path.open("xb") as file:
            file.write(content)
    except FileExistsError as error:
        raise XtError(f"{path} is already there, and is left as it is. Name another file.") from error
