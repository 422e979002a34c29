"""`xt import`"""

from pathlib import Path
from typing import Annotated

import typer

from xt_assets.cli.options import HomeOption
from xt_assets.cli.output import notice, progress_bar
from xt_assets.questions.request import LeagueOption, SeasonOption
from xt_resources.storage.home import Home


def importing(
    paths: Annotated[list[Path], typer.Argument(help="Files, folders or archives.")],
    source: Annotated[
        str | None,
        typer.Option(help="Their provider, or for a list, players or fixtures. Default: as the files show."),
    ] = None,
    league: LeagueOption = None,
    season: SeasonOption = None,
    replace: Annotated[
        bool,
        typer.Option(
            "--replace",
            help="Take a copy that is less whole than the one held, or a list in place of earlier ones.",
        ),
    ] = False,
    home: HomeOption = None,
) -> None:
    """Take saved files, folders or archives into the home."""
    from xt_resources.sources.importing import import_files

    with progress_bar("Importing") as progress:
        report = import_files(Home.locate(home), source, paths, league, season, progress, replace=replace)
    for line in (*report.notices, *report.problems):
        notice(line)
    if report.matches:
        one, several = report.unit
        matches = f"{report.matches} {one if report.matches == 1 else several}"
        print(f"{matches}: {report.added} new, {report.updated} updated, {report.unchanged} already held.")
    if report.problems:
        raise typer.Exit(1)
    notice("Next: xt build")
