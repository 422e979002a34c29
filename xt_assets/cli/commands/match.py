"""`xt match`"""

from typing import Annotated

import typer

from xt_assets.cli.names import find_match
from xt_assets.cli.options import Format, FormatOption, HomeOption, SeasonOption
from xt_assets.cli.output import notice
from xt_assets.cli.queries import read, run
from xt_assets.cli.sections import Section, print_sections
from xt_assets.questions.database import open_database
from xt_resources.storage.home import Home

_HEADINGS = {
    "teams": "Teams, with xT from open play",
    "goals": "Goals and dismissals",
    "players": "Players, with xT from open play",
    "actions": "Most valuable actions, crosses and restarts included",
    "chains": "Most valuable chains, and those that ended in a goal",
}


def match(
    words: Annotated[list[str], typer.Argument(metavar="HOME AWAY | ID", help="The two teams, or its id.")],
    season: SeasonOption = None,
    section: Annotated[str | None, typer.Option(help=f"Print only one of: {', '.join(_HEADINGS)}.")] = None,
    limit: Annotated[int, typer.Option(min=1, max=10_000, help="How many actions and chains.")] = 5,
    form: FormatOption = Format.TABLE,
    home: HomeOption = None,
) -> None:
    """Print a match: its score, xG, contexG and xT, its players, and its best actions and chains."""
    with open_database(Home.locate(home)) as database:
        match_id = find_match(database, words, season)
        [about] = run(database, read("match"), match_id=match_id).records()
        database.connection.execute(read("match_macros"))
        sections = [
            Section(name, heading, run(database, read(f"match_{name}"), match_id=match_id, limit=limit))
            for name, heading in _HEADINGS.items()
        ]
        print_sections(sections, section, form, about["title"], database.credit())
    if about["flag"]:
        notice(f"This match is flagged: {about['flag']}")


def register(app: typer.Typer) -> None:
    app.command()(match)
