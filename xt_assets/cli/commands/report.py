"""`xt report`"""

from typing import Annotated

import typer

from xt_assets.cli.names import find_match
from xt_assets.cli.options import HomeOption
from xt_assets.questions.database import open_database
from xt_resources.storage.home import Home


def report(
    match: Annotated[
        list[str] | None,
        typer.Option(
            help='Print the path of a match\'s page, by its id or as "Arsenal v Chelsea". May be repeated.'
        ),
    ] = None,
    season: Annotated[str | None, typer.Option(help="The season of a match named by its teams.")] = None,
    home: HomeOption = None,
) -> None:
    """Write the HTML report from the published database, and print its path."""
    from xt_assets.report.folder import match_page
    from xt_assets.report.site import is_current, report_folder, write_report

    located = Home.locate(home)
    with open_database(located) as database:
        match_ids = [find_match(database, typed, season) for typed in match or ()]
    if not is_current(located):
        write_report(located)
    for page in map(match_page, match_ids) if match_ids else ["index.html"]:
        print(report_folder(located) / page)


def register(app: typer.Typer) -> None:
    app.command()(report)
