"""`xt team`"""

from typing import Annotated

import typer

from xt_assets.cli.answers import print_sections
from xt_assets.cli.options import Format, FormatOption, HomeOption, LeagueOption, SeasonOption
from xt_assets.questions import team as question
from xt_assets.questions.database import open_database
from xt_resources.storage.home import Home


def team(
    words: Annotated[list[str], typer.Argument(metavar="NAME", help="The team's name, or its id.")],
    league: LeagueOption = None,
    season: SeasonOption = None,
    section: Annotated[
        str | None, typer.Option(help=f"Print only one of: {', '.join(question.SECTIONS)}.")
    ] = None,
    limit: Annotated[int, typer.Option(min=1, max=10_000, help="How many pairs.")] = 10,
    form: FormatOption = Format.TABLE,
    home: HomeOption = None,
) -> None:
    """Print where a team creates and concedes threat, for its latest season unless you name one."""
    with open_database(Home.locate(home)) as database:
        print_sections(question.team(database, " ".join(words), league, season, limit), section, form)


def register(app: typer.Typer) -> None:
    app.command()(team)
