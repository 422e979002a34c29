"""`xt demo`"""

from pathlib import Path
from typing import Annotated

import typer

from xt_assets.cli.commands.build import rebuild
from xt_assets.cli.commands.top import top
from xt_assets.cli.output import notice, progress_bar
from xt_assets.questions.lookup.ranking import TopRequest
from xt_resources.errors import XtError
from xt_resources.storage.home import Home
from xt_resources.system import as_typed

TEAMS = 10  # Enough matches for steady ratings, and few enough to build in about a minute.
_TO_TRY = (
    "top --metric carry_xt_per90 --league simulated-north",
    'sql "select team, season, xt_per90 from team_ratings order by xt_per90 desc limit 5"',
    "leagues",
    "evaluate",
)


def _check_is_free(home: Home) -> None:
    from xt_resources.sources.contract import sources_in_use

    sources = {source.name for source in sources_in_use(home)}
    if sources - {"simulated"} or (home.database.exists() and not sources):
        raise XtError(
            f"The home {home.root} is for real data, which simulated matches must not mix with. "
            "Name another folder with --home."
        )


def demo(
    home: Annotated[
        Path, typer.Option(help="The folder to build it in. XT_HOME is not used.", metavar="PATH")
    ] = Path("xt-demo"),
) -> None:
    """Build two simulated leagues in a home of their own, offline, and show the result."""
    from xt_resources.sources.simulated.source import fill_home

    place = Home.locate(home)
    _check_is_free(place)
    with progress_bar("Simulating matches") as progress:
        played = fill_home(place, teams=TEAMS, progress=progress)
    if played:
        notice(f"Simulated {played} matches in {place.root}.")
    rebuild(place, offline=True)
    top(TopRequest(limit=10), home=place.root)
    print("\nTry next:")
    for command in _TO_TRY:
        print(f"  xt {command} --home {as_typed(home)}")
    print("For real matches: xt build --source wyscout")
    print(f"The report: {place.root / 'report' / 'index.html'}")
