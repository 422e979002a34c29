"""`xt competitions`"""

from typing import Annotated

import typer

from xt_assets.cli.options import Format, FormatOption, HomeOption
from xt_assets.cli.output import notice, print_rows
from xt_assets.questions.lookup import competitions as question
from xt_resources.storage.home import Home


def competitions(
    source: Annotated[str, typer.Option(help="The provider.")],
    form: FormatOption = Format.TABLE,
    home: HomeOption = None,
) -> None:
    """List the leagues and seasons that a source offers."""
    from xt_resources.sources.contract import get_source

    answer = question.competitions(Home.locate(home), source)
    print_rows(answer.rows.columns, answer.rows.rows, form)
    notice(answer.caption.credit)
    notice(f"Next: xt build --source {get_source(source).name} --league LEAGUE --season SEASON")
