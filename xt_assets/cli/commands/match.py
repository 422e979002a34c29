"""`xt match`"""

from typing import Annotated

import typer

from xt_assets.cli.answers import print_sections
from xt_assets.cli.options import Format, FormatOption, HomeOption, SeasonOption
from xt_assets.questions.database import open_database
from xt_assets.questions.matches import match as question
from xt_resources.storage.home import Home


def match(
    words: Annotated[list[str], typer.Argument(metavar="HOME AWAY | ID", help="The two teams, or its id.")],
    season: SeasonOption = None,
    section: Annotated[
        str | None, typer.Option(help=f"Print only one of: {', '.join(question.SECTIONS)}.")
    ] = None,
    limit: Annotated[int, typer.Option(min=1, max=10_000, help="How many actions and chains.")] = 5,
    form: FormatOption = Format.TABLE,
    home: HomeOption = None,
) -> None:
    """Print a match: its score, xG, contexG and xT, who added and cost most, and its best actions and chains."""
    with open_database(Home.locate(home)) as database:
        print_sections(question.match(database, words, season, limit), section, form)


def register(app: typer.Typer) -> None:
    app.command()(match)
