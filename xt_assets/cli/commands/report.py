"""`xt report`"""

from typing import Annotated

import typer

from xt_assets.cli.options import HomeOption
from xt_assets.cli.output import notice
from xt_assets.questions.database import open_database
from xt_assets.questions.matches.match_pages import find_page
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
        pages = [find_page(database, typed, season) for typed in match or ()]
    for note in (note for page in pages for note in page.notes):
        notice(note)
    if not is_current(located):
        write_report(located)
    for name in [match_page(page.page_id) for page in pages] or ["index.html"]:
        print(report_folder(located) / name)
