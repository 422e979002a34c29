"""A user's own query."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from xt_assets.questions.answer import Answer, Caption, Listing, Section
from xt_assets.questions.database import Database
from xt_resources.errors import XtError

_MAY_BE_UNDERSTAT = re.compile("understat|contexg|model_scores|model_calibration", re.IGNORECASE)


@contextmanager
def _asking(database: Database, query: str) -> Iterator[Caption]:
    """There is no telling what a query covers, so the caption has only the credit."""
    import duckdb

    credit = database.credit(with_understat=bool(_MAY_BE_UNDERSTAT.search(query)))
    try:
        yield Caption("", also_credits=[credit])
    except duckdb.Error as error:
        raise XtError(" ".join(str(error).split("\nLINE ")[0].split())) from error


def sql(database: Database, query: str) -> Answer:
    with _asking(database, query) as caption:
        return Answer(caption, {"rows": Section("", database.query(query))})


def sql_frame(database: Database, query: str, parameters: Mapping[str, Any] | None = None) -> Listing:
    import polars as pl

    with _asking(database, query) as caption:
        rows = database.connection.sql(query, params=parameters)
        if rows is None:
            return Listing(pl.DataFrame(), caption)
        has_intervals = "INTERVAL" in map(str, rows.types)  # See `Rows.frame`.
        return Listing(database.query(query, parameters).frame() if has_intervals else rows.pl(), caption)
