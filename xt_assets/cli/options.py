"""Options that several commands take."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from xt_resources.storage.home import Home

if TYPE_CHECKING:
    from xt_resources.sources.contract import Selection, Source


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


def selection(home: Home, source: "Source | None", leagues: list[str], seasons: list[str]) -> "Selection":
    from xt_resources.sources.contract import select

    return select(home, source, leagues, seasons)
