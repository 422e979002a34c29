"""`xt sql`"""

from typing import Annotated

import typer

from xt_assets.cli.options import Format, FormatOption, HomeOption
from xt_assets.cli.output import notice, print_rows
from xt_assets.questions import sql as question
from xt_assets.questions.database import open_database
from xt_resources.storage.home import Home


def sql(
    query: Annotated[str, typer.Argument(help="DuckDB's SQL. Try: show tables")],
    form: FormatOption = Format.TABLE,
    home: HomeOption = None,
) -> None:
    """Query the published database, read-only."""
    with open_database(Home.locate(home)) as database:
        answer = question.sql(database, query)
    print_rows(answer.rows.columns, answer.rows.rows, form)
    notice(answer.caption.credit)


def register(app: typer.Typer) -> None:
    app.command()(sql)
