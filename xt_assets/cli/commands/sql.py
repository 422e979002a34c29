"""`xt sql`"""

import sys
from pathlib import Path
from typing import Annotated

import typer

from xt_assets.cli.options import Format, FormatOption, HomeOption
from xt_assets.cli.output import notice, print_rows
from xt_assets.questions.database import open_database
from xt_assets.questions.own_data import sql as question
from xt_resources.errors import UsageError
from xt_resources.storage.home import Home


def sql(
    query: Annotated[str, typer.Argument(help="DuckDB's SQL. Try: show tables")],
    form: FormatOption = Format.TABLE,
    out: Annotated[
        Path | None, typer.Option("--out", "-o", help="Save the rows in a .csv, .parquet or .json file.")
    ] = None,
    home: HomeOption = None,
) -> None:
    """Query the published database, read-only."""
    if out is not None:
        if form is not Format.TABLE and out.suffix.lower() != f".{form}":
            raise UsageError(f"With --format {form}, --out {out} must end in .{form}.")
        caption = question.export(Home.locate(home), query, out)
        notice(caption.title)
    elif form is Format.TABLE:
        with open_database(Home.locate(home), any_edition=True) as database:
            answer = question.sql(database, query)
        print_rows(answer.rows.columns, answer.rows.rows, form)
        caption = answer.caption
    else:
        caption = question.stream(Home.locate(home), query, f".{form}", sys.stdout.buffer)
        sys.stdout.flush()
    notice(caption.credit)
