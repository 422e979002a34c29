"""`xt template`"""

from pathlib import Path
from typing import Annotated

import typer

from xt_assets.cli.options import HomeOption
from xt_assets.cli.output import notice
from xt_resources.system import as_typed


def template(
    file: Annotated[Path, typer.Argument(help="A new file that ends in .csv or .xlsx.")] = Path("events.csv"),
    home: HomeOption = None,
) -> None:
    """Write a table of events to fill in with your own matches."""
    from xt_resources.sources.table.template import write_template

    write_template(file)
    print(file)
    where = f" --home {as_typed(home)}" if home else ""
    notice(f"Put your events in place of its example, then: xt import {as_typed(file)}{where}")
