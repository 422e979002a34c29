"""`xt template`"""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from xt_assets.cli.options import HomeOption
from xt_assets.cli.output import notice


def template(
    file: Annotated[Path, typer.Argument(help="A new file that ends in .csv or .xlsx.")] = Path("events.csv"),
    home: HomeOption = None,
) -> None:
    """Write a table of events to fill in with your own matches."""
    from xt_resources.sources.table.template import write_template

    write_template(file)
    print(file)
    where = f" --home {shlex.quote(str(home))}" if home else ""
    notice(f"Put your events in place of its example, then: xt import {shlex.quote(str(file))}{where}")
