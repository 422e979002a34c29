"""`xt leagues`"""

from typing import Annotated

import typer

from xt_assets.cli.answers import print_answer, print_footing, print_records, to_places
from xt_assets.cli.options import Format, FormatOption, HomeOption
from xt_assets.questions.database import open_database
from xt_assets.questions.leaderboards import leagues as question
from xt_resources.storage.home import Home

_FIGURES = ("strength", "low", "high")


def leagues(
    metric: Annotated[str, typer.Option(help="A rating, such as goals_added_per90.")] = "xt_per90",
    against: Annotated[
        str | None,
        typer.Option(help="The league to compare with. Default: the one best linked to the others."),
    ] = None,
    keepers: Annotated[bool, typer.Option("--keepers", help="For goalkeepers, not the outfield.")] = False,
    form: FormatOption = Format.TABLE,
    home: HomeOption = None,
) -> None:
    """Print how strong each league is, from the players who moved between them."""
    with open_database(Home.locate(home)) as database:
        answer = question.leagues(database, metric, against, keepers)
    if form is not Format.TABLE:
        return print_answer(answer, form)
    records = answer.records()
    for record in records:
        record |= {name: to_places(record[name], answer.about["places"]) for name in _FIGURES}
        record["full_moves"] = to_places(record["full_moves"], 1)
    print_records(["league", "movers", "full_moves", *_FIGURES], records, answer.caption.title)
    return print_footing(answer.caption, form)


def register(app: typer.Typer) -> None:
    app.command()(leagues)
