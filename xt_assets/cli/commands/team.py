"""`xt team`"""

from typing import Annotated

import typer

from xt_assets.cli.names import find_team
from xt_assets.cli.options import Format, FormatOption, HomeOption, LeagueOption, SeasonOption
from xt_assets.cli.queries import read, run
from xt_assets.cli.sections import Section, print_sections
from xt_assets.questions.database import open_database
from xt_resources.errors import XtError
from xt_resources.storage.home import Home

_HEADINGS = {
    "flanks": "Open-play xT per 90 with crosses, by game state and the team's own flank",
    "phases": "xT per 90 in open play and from restarts",
    "pairs": "Pairs that create most in open play",
}


def team(
    words: Annotated[list[str], typer.Argument(metavar="NAME", help="The team's name, or its id.")],
    league: LeagueOption = None,
    season: SeasonOption = None,
    section: Annotated[str | None, typer.Option(help=f"Print only one of: {', '.join(_HEADINGS)}.")] = None,
    limit: Annotated[int, typer.Option(min=1, max=10_000, help="How many pairs.")] = 10,
    form: FormatOption = Format.TABLE,
    home: HomeOption = None,
) -> None:
    """Print where a team creates and concedes threat, for its latest season unless you name one."""
    with open_database(Home.locate(home)) as database:
        league = database.league(league)
        season = season and database.season(season, league)
        team_id = find_team(database, " ".join(words), league, season)
        latest = run(database, read("team_season"), team_id=team_id, league=league, season=season).records()
        if not latest:
            raise XtError("This team has no ratings yet. See xt status.")
        its = latest[0]
        sections = [
            Section(name, heading, run(database, read(f"team_{name}"), **its, team_id=team_id, limit=limit))
            for name, heading in _HEADINGS.items()
        ]
        [matrix_id] = database.column("select min(matrix_id) from team_threat")
        title = f"{its['team']}, {its['league']} {its['season']}, matrix {matrix_id}"
        print_sections(sections, section, form, title, database.credit())


def register(app: typer.Typer) -> None:
    app.command()(team)
