"""`xt build`"""

from typing import Annotated, Any

import typer

from xt_assets.cli.options import HomeOption
from xt_assets.cli.output import notice, progress_bar
from xt_resources.storage.home import Home


def rebuild(home: Home, **options: Any) -> None:
    from xt_assets.orchestration.launch import build_home
    from xt_assets.orchestration.state.listener import Listener

    build_home(home, Listener(notice, progress_bar), **options)


def build(
    source: Annotated[
        str | None, typer.Option(help="A provider to fetch from, now and in later builds.")
    ] = None,
    league: Annotated[list[str] | None, typer.Option(help="Fetch only this league. May be repeated.")] = None,
    season: Annotated[list[str] | None, typer.Option(help="Fetch only this season. May be repeated.")] = None,
    offline: Annotated[bool, typer.Option("--offline", help="Fetch nothing; build what is held.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Recompute what is up to date, too.")] = False,
    home: HomeOption = None,
) -> None:
    """Fetch what is missing, recompute what is stale, and publish."""
    rebuild(
        Home.locate(home),
        source=source,
        leagues=league or (),
        seasons=season or (),
        offline=offline,
        force=force,
    )
