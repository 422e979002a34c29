"""A user's own query."""

import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from xt_assets.questions.answer import Answer, Caption, Listing, Section
from xt_assets.questions.database import Database, open_database
from xt_assets.questions.own_data.exporting import export_format, write_rows
from xt_assets.questions.own_data.read_only import check_read_only
from xt_assets.questions.words import counted
from xt_resources.errors import UsageError, XtError
from xt_resources.files import scratch_folder
from xt_resources.storage.exports import exporting
from xt_resources.storage.home import Home

_MAY_BE_UNDERSTAT = re.compile(
    "understat|all_matches|all_shots|team_matches|contexg|model_scores|model_calibration", re.IGNORECASE
)


@contextmanager
def _asking(database: Database, query: str) -> Iterator[Caption]:
    """There is no telling what a query covers, so the caption has only the credit."""
    import duckdb

    credit = database.credit(with_understat=bool(_MAY_BE_UNDERSTAT.search(query)))
    try:
        if not database.connection.extract_statements(query):
            raise UsageError("The query is empty. Try: select * from named_actions limit 5")
        check_read_only(database, query)
        yield Caption("", also_credits=[credit])
    except duckdb.Error as error:
        raise XtError(" ".join(str(error).split("\nLINE ")[0].split())) from error


def sql(database: Database, query: str) -> Answer:
    with _asking(database, query) as caption:
        return Answer(caption, {"rows": Section("", database.query(query))})


def sql_frame(
    database: Database, query: str, parameters: Mapping[str, Any], frames: Mapping[str, Any]
) -> Listing:
    """Run a query in which each of the Polars or pandas `frames` is a table of that name."""
    import polars as pl

    from xt_assets.questions.own_data.own_frames import column_names, is_pandas

    for name, frame in frames.items():
        column_names(frame)  # Refuses what is no frame.
        if database.has_table(name.lower()):
            raise UsageError(f"There is already a table {name}. Pass your frame under another name.")
        database.connection.register(name, frame if is_pandas(frame) else frame.lazy().collect().to_arrow())
    with _asking(database, query) as caption:
        rows = database.connection.sql(query, params=parameters)
        if rows is None:
            return Listing(pl.DataFrame(), caption)
        has_intervals = "INTERVAL" in map(str, rows.types)  # See `Rows.frame`.
        return Listing(database.query(query, parameters).frame() if has_intervals else rows.pl(), caption)


@contextmanager
def _streaming(home: Home, query: str) -> Iterator[tuple[Database, Caption]]:
    from xt_resources.sql import BOUNDED

    with open_database(home, any_edition=True, **BOUNDED) as database, _asking(database, query) as caption:
        yield database, caption


def stream(home: Home, query: str, suffix: str, into: BinaryIO) -> Caption:
    """Write the query's rows as CSV or JSON, in bounded memory."""
    with _streaming(home, query) as (database, caption):
        if (rows := database.connection.sql(query)) is None:
            into.write(b"[]\n" if suffix == ".json" else b"")
            return caption
        # By way of a file, so that a query that fails half-way prints nothing.
        with scratch_folder("xt-sql-") as folder:
            write_rows(database, rows, file := Path(folder, "rows"), suffix, as_printed=True)
            with file.open("rb") as written:
                shutil.copyfileobj(written, into)
    return caption


def export(home: Home, query: str, file: Path) -> Caption:
    """Save the query's rows in a file, in the format that its name ends with."""
    suffix = export_format(file)
    with _streaming(home, query) as (database, caption), exporting(home, file) as draft:
        if (rows := database.connection.sql(query)) is None:
            raise UsageError("That query gives no rows to save.")
        count = write_rows(database, rows, draft, suffix)
    return Caption(f"Saved {counted(count, 'row')} in {file}", also_credits=[caption.credit])
