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
        str | None, typer.Option(help="The provider that they come from. Default: as the files show.")
    ] = None,
    league: LeagueOption = None,
    season: SeasonOption = None,
    replace: Annotated[
        bool,
        typer.Option("--replace", help="Take a copy even if it is less whole than the one that is held."),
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
        matches = "1 match" if report.matches == 1 else f"{report.matches} matches"
        print(f"{matches}: {report.added} new, {report.updated} updated, {report.unchanged} already held.")
    if report.problems:
        raise typer.Exit(1)
    notice("Next: xt build")
