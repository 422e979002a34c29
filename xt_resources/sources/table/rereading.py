"""Reading a stored match again, when the rules have changed since it was imported."""

import msgspec
import polars as pl

from xt_resources.errors import XtError
from xt_resources.sources.table.match import from_rows
from xt_resources.sources.table.sides import DATE
from xt_resources.sources.table.store import RULES, Stored, stored_rows
from xt_resources.sources.tabular.cells import Cells


def by_todays_rules(match: Stored) -> Stored:
    """Read again the rows that an earlier release stored. If they would now be refused, they are flagged instead."""
    if match.rules == RULES:
        return match
    about, rows = match.about, stored_rows(match)
    if (column := rows.find(*DATE)) and about.kickoff:  # Only the rest of its file could settle its date.
        rows = Cells(rows.rows.with_columns(pl.lit(about.kickoff.isoformat(" ")).alias(column)))
    try:
        return from_rows(rows, about.file_name, None)[0]
    except XtError as error:
        flag = f"its table should be corrected and imported again (counting this match's rows alone, {error})"
        return msgspec.structs.replace(
            match, about=msgspec.structs.replace(about, inferred=[*about.inferred, flag])
        )
