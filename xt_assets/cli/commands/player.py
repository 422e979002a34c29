"""`xt player`"""

from typing import Annotated

import typer

from xt_assets.cli.answers import print_answer, print_footing, print_records, to_places
from xt_assets.cli.options import Format, FormatOption, HomeOption, SeasonOption
from xt_assets.cli.output import printable
from xt_assets.questions import player as question
from xt_assets.questions.answer import Answer
from xt_assets.questions.database import open_database
from xt_resources.ratings import BY_METRIC
from xt_resources.storage.home import Home


def _print_profile(answer: Answer) -> None:
    print(printable(answer.caption.title))
    for season in answer.records("seasons"):
        print(f"\n{printable(question.heading(season))}")
        records = [
            row for row in answer.records() if all(row[key] == season[key] for key in ("season", "league"))
        ]
        if not records:
            continue
        note, columns = question.standing(season), ["metric", "value", "low", "high", "percentile"]
        if previous := records[0]["previous_season"]:
            note += f" Change is from {previous}."
            columns += ["change", "exceeds_noise"]
        for record in records:
            places = BY_METRIC[record["metric"]].decimals
            record |= {name: to_places(record[name], places) for name in ("value", "low", "high", "change")}
        print_records(columns, records, note)
    print()
    print_footing(answer.caption, Format.TABLE)


def player(
    words: Annotated[list[str], typer.Argument(metavar="NAME", help="The name, part of it, or the id.")],
    similar: Annotated[bool, typer.Option("--similar", help="List the nearest profiles instead.")] = False,
    league: Annotated[
        str | None, typer.Option(help="Only this league. With --similar, the league to search.")
    ] = None,
    season: SeasonOption = None,
    limit: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many similar players.")] = 10,
    form: FormatOption = Format.TABLE,
    home: HomeOption = None,
) -> None:
    """Print a player's ratings and percentiles, season by season."""
    with open_database(Home.locate(home)) as database:
        if similar:
            print_answer(question.similar(database, " ".join(words), league, season, limit), form)
        elif form is Format.TABLE:
            _print_profile(question.player(database, " ".join(words), league, season))
        else:
            print_answer(question.player(database, " ".join(words), league, season), form)


def register(app: typer.Typer) -> None:
    app.command()(player)
