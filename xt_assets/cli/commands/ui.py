"""`xt ui`"""

from typing import Annotated

import typer

from xt_assets.cli.options import HomeOption
from xt_assets.cli.output import notice
from xt_resources.storage.home import Home


def ui(
    port: Annotated[int, typer.Option(min=1, max=65535, help="On this machine only.")] = 3000,
    home: HomeOption = None,
) -> None:
    """Run the Dagster UI, and the daemon that rebuilds every week, until Ctrl-C."""
    from xt_assets.orchestration.ui.server import serve

    serve(Home.locate(home).create(), port, notice)
