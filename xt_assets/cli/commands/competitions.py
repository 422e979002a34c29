"""`xt competitions`"""

from typing import Annotated

import typer

from xt_assets.cli.options import Format, FormatOption, HomeOption
from xt_assets.cli.output import notice, print_rows
from xt_resources.storage.home import Home


def competitions(
    source: Annotated[str, typer.Option(help="The provider.")],
    form: FormatOption = Format.TABLE,
    home: HomeOption = None,
) -> None:
    """List the leagues and seasons that a source offers."""
    from xt_resources.sources.contract import get_source

    provider, place = get_source(source), Home.locate(home).create()
    held = set(place.raw(provider.name).partitions())
    rows = [
        (
            *partition,
            "tournament" if place.settings.is_tournament(partition.league) else "league",
            partition in held,
        )
        for partition in provider.catalogue(place)
    ]
    print_rows(("league", "season", "kind", "held"), rows, form)
    notice(provider.credit)
    notice(f"Next: xt build --source {provider.name} --league LEAGUE --season SEASON")


def register(app: typer.Typer) -> None:
    app.command()(competitions)
