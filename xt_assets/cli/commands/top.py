"""`xt top`"""

from datetime import datetime
from typing import Annotated, Any

import typer

from xt_assets.cli.answers import print_answer, print_footing, print_records, to_places
from xt_assets.cli.options import (
    Format,
    FormatOption,
    HomeOption,
    InLeagueOption,
    MaxAgeOption,
    MinAgeOption,
    MinMinutesOption,
    SeasonOption,
    UnderOption,
)
from xt_assets.questions.answer import Answer
from xt_assets.questions.database import open_database
from xt_assets.questions.leaderboards import top as question
from xt_assets.questions.lookup.ranking import DAY_FORMATS, Ranking
from xt_resources.storage.home import Home


def _day(*names: str, help: str) -> Any:
    return typer.Option(*names, formats=DAY_FORMATS, metavar="YYYY-MM-DD", help=help)


def _figures(answer: Answer) -> list[str]:
    if not answer.about["rating"].has_interval(answer.about["asked"].metric):
        return ["value"]
    if answer.about["asked"].change:
        return ["previous_value", "value", "change", "low", "high", "expected_change", "over_expected"]
    if answer.about["asked"].estimate:
        return ["value", "estimate", "estimate_low", "estimate_high"]
    has_estimates = any(record["estimate"] is not None for record in answer.records())
    return ["value", "low", "high", *["estimate"] * has_estimates]


def _print_players(answer: Answer) -> None:
    asked, records = answer.about["asked"], answer.records()
    age = "listed_age" if answer.about["are_ages_listed"] else "age"
    figures = _figures(answer)
    places = answer.about["rating"].decimals_of(asked.metric)
    for record in records:
        record |= {age: record["age"]} | {name: to_places(record[name], places) for name in figures}
    who = ["rank", "player", "team", "league", "role", *[age] * asked.by_age, "minutes"]
    print_records([*who, *figures, *["exceeds_noise"] * asked.change], records, answer.caption.title)
    print_footing(answer.caption, Format.TABLE)


def top(
    metric: Annotated[
        str, typer.Option(help="A rating, such as carry_xt_per90, or contexg for teams.")
    ] = "xt_per90",
    league: Annotated[
        list[str] | None,
        typer.Option(help="A league, such as premier-league or EPL. Repeat it to rank several."),
    ] = None,
    season: SeasonOption = None,
    min_minutes: MinMinutesOption = None,
    position: Annotated[str | None, typer.Option(help="Such as winger, left-back or striker.")] = None,
    team: Annotated[str | None, typer.Option(help="Only what was done for this team.")] = None,
    under: UnderOption = None,
    max_age: MaxAgeOption = None,
    min_age: MinAgeOption = None,
    last: Annotated[
        int | None, typer.Option(min=1, max=1_000_000, metavar="N", help="Rate each team's last N matches.")
    ] = None,
    start: Annotated[datetime | None, _day("--from", "--since", help="Rate matches from this day.")] = None,
    end: Annotated[datetime | None, _day("--to", "--until", help="Rate matches up to this day.")] = None,
    change: Annotated[
        bool, typer.Option("--change", help="Rank by change since the season before, over what was expected.")
    ] = False,
    estimate: Annotated[
        bool, typer.Option("--estimate", help="Rank by the rate to expect from here on.")
    ] = False,
    in_league: InLeagueOption = None,
    limit: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many rows.")] = 20,
    form: FormatOption = Format.TABLE,
    home: HomeOption = None,
) -> None:
    """Print a leaderboard, for the latest season unless you name one."""
    asked = Ranking(
        metric=metric,
        league=league,
        season=season,
        min_minutes=min_minutes,
        position=position,
        team=team,
        min_age=min_age,
        max_age=max_age,
        under=under,
        last=last,
        start=start.date() if start else None,
        end=end.date() if end else None,
        change=change,
        estimate=estimate,
        in_league=in_league,
        limit=limit,
    )
    with open_database(Home.locate(home)) as database:
        answer = question.top(database, asked)
    if form is Format.TABLE and "players" in answer.sections:
        _print_players(answer)
    else:
        print_answer(answer, form)


def register(app: typer.Typer) -> None:
    app.command()(top)
