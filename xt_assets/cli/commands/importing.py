"""`xt import`"""

from pathlib import Path
from typing import Annotated

import typer

from xt_assets.cli.options import HomeOption, LeagueOption, SeasonOption, selection
from xt_assets.cli.output import notice, progress_bar
from xt_resources.errors import UsageError, XtError
from xt_resources.storage.home import Home


def import_files(
    paths: Annotated[list[Path], typer.Argument(help="Files, folders or archives.")],
    source: Annotated[str, typer.Option(help="The provider that they come from.")],
    league: LeagueOption = None,
    season: SeasonOption = None,
    home: HomeOption = None,
) -> None:
    """Take saved files, folders or archives into the home."""
    from filelock import FileLock

    from xt_resources.sources.contract import event_source, get_source

    provider = get_source(source)
    if missing := [path for path in paths if not path.exists()]:
        raise UsageError(f"There is no file or folder {missing[0]}.")
    place = Home.locate(home).create()
    named = selection(place, provider, [league] if league else [], [season] if season else [])
    with FileLock(place.root / ".import.lock"), progress_bar("Importing") as progress:
        event_source(place, adding=provider)
        report = provider.import_paths(place, paths, named, progress)
    for line in (*report.notices, *report.problems):
        notice(line)
    found = report.added + report.updated + report.unchanged
    if found:
        matches = "1 match" if found == 1 else f"{found} matches"
        print(f"{matches}: {report.added} new, {report.updated} updated, {report.unchanged} already held.")
    if report.problems:
        raise typer.Exit(1)
    if not found and not report.notices:
        raise XtError(f"No {provider.name} matches were found there. Check the path and --source.")
    notice("Next: xt build")


def register(app: typer.Typer) -> None:
    app.command("import")(import_files)
