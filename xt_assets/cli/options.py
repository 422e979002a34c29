"""Options that several commands take."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class Format(StrEnum):
    TABLE = "table"
    CSV = "csv"
    JSON = "json"


HomeOption = Annotated[
    Path | None,
    typer.Option("--home", help="The folder that holds all state. Default: XT_HOME, else ./xt-home."),
]
FormatOption = Annotated[
    Format, typer.Option("--format", case_sensitive=False, help="How to print the rows.")
]
LeagueOption = Annotated[
    str | None, typer.Option("--league", help="A league, such as premier-league or EPL.")
]
SeasonOption = Annotated[str | None, typer.Option("--season", help="A season, such as 2022-23.")]
