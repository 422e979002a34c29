"""`xt sql`"""

from typing import Annotated

import typer

from xt_assets.cli.options import Format, FormatOption, HomeOption
from xt_assets.cli.output import notice, print_rows
from xt_assets.questions.database import open_database
from xt_resources.errors import XtError
from xt_resources.storage.home import Home


def sql(
    query: Annotated[str, typer.Argument(help="DuckDB's SQL. Try: show tables")],
    form: FormatOption = Format.TABLE,
    home: HomeOption = None,
) -> None:
    """Query the published database, read-only."""
    import duckdb

    with open_database(Home.locate(home)) as database:
        credit = database.credit()
        try:
            print_rows(*database.query(query), form)
        except duckdb.Error as error:
            raise XtError(" ".join(str(error).split("\nLINE ")[0].split())) from error
    notice(credit)


def register(app: typer.Typer) -> None:
    app.command()(sql)
