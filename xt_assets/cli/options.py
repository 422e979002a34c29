"""Options that several commands take."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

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
InLeagueOption = Annotated[
    str | None,
    typer.Option("--in-league", metavar="LEAGUE", help="Estimates as they would be in this league."),
]
SeasonOption = Annotated[str | None, typer.Option("--season", help="A season, such as 2022-23.")]
SourceOption = Annotated[
    str | None, typer.Option("--source", help="Such as understat, where two sources have the season.")
]
MinMinutesOption = Annotated[
    float | None, typer.Option(min=0, help="Rank players above this. Default: 900 of a whole season.")
]


def _age(help: str) -> Any:
    return typer.Option(min=1, max=100, metavar="AGE", help=help)


UnderOption = Annotated[int | None, _age("Younger than this at their last match of the season.")]
MaxAgeOption = Annotated[int | None, _age("This age or younger.")]
MinAgeOption = Annotated[int | None, _age("This age or older.")]
