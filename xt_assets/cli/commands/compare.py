"""`xt compare`"""

from typing import Annotated, Any

import typer

from xt_assets.cli.answers import print_footing, print_records, print_sections, with_percentile
from xt_assets.cli.options import Format, FormatOption, HomeOption, InLeagueOption, LeagueOption
from xt_assets.cli.output import printable
from xt_assets.questions.answer import Answer
from xt_assets.questions.database import open_database
from xt_assets.questions.players.player_seasons import heading
from xt_assets.questions.recruitment import compare as question
from xt_assets.questions.words import surnames
from xt_resources.ratings import BY_METRIC
from xt_resources.storage.home import Home


def _print_side_by_side(answer: Answer) -> None:
    seasons = dict(zip(question.LETTERS, answer.about["seasons"], strict=False))
    print(printable(answer.caption.title))
    for letter, season in seasons.items():
        print(printable(f"{letter}: {season['player']}, {heading(season)}"))
    short = surnames([season["player"] for season in seasons.values()])
    columns = {letter: f"{letter}: {name}" for letter, name in zip(seasons, short, strict=True)}
    lines = []
    for metric, rows in question.by_metric(answer).items():
        line: dict[str, Any] = dict.fromkeys(columns.values())
        for letter, row in rows.items():
            line[columns[letter]] = with_percentile(
                row["value"], BY_METRIC[metric].decimals, row["percentile"]
            )
        lines.append(line | {"metric": metric, "exceeds_noise": question.beyond_noise(rows)})
    print()
    print_records(["metric", *columns.values(), "exceeds_noise"], lines, "With the percentile in brackets")
    print("\nxt plot compare draws this, and --section differences has each difference's interval.")
    print_footing(answer.caption, Format.TABLE)


def compare(
    players: Annotated[
        list[str],
        typer.Argument(metavar="PLAYER...", help="Two to five. A season may follow a name: 'saka 2020-21'."),
    ],
    metric: Annotated[
        list[str] | None, typer.Option(help="A rating. May be repeated. Default: those of their roles.")
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Every rating.")] = False,
    league: LeagueOption = None,
    season: Annotated[
        list[str] | None,
        typer.Option(help="Default: the latest that they share. Repeat it to compare seasons."),
    ] = None,
    estimate: Annotated[bool, typer.Option("--estimate", help="The rates to expect from here on.")] = False,
    in_league: InLeagueOption = None,
    section: Annotated[
        str | None, typer.Option(help=f"Print only one of: {', '.join(question.SECTIONS)}.")
    ] = None,
    form: FormatOption = Format.TABLE,
    home: HomeOption = None,
) -> None:
    """Print players or seasons side by side, and which differences exceed the noise."""
    with open_database(Home.locate(home)) as database:
        answer = question.compare(
            database, players, metric or (), league, season or (), estimate, everything, in_league
        )
    if form is Format.TABLE and section is None:
        _print_side_by_side(answer)
    else:
        print_sections(answer, section, form)


def register(app: typer.Typer) -> None:
    app.command()(compare)
