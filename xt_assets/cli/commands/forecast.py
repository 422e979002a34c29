"""`xt forecast`"""

from typing import Any

from xt_assets.cli.answers import (
    LeagueArgument,
    print_answer,
    print_filled,
    print_footing,
    print_heading,
    to_places,
    with_league,
)
from xt_assets.cli.options import Format, FormatOption, HomeOption
from xt_assets.questions.competitions import forecast as question
from xt_assets.questions.database import ask
from xt_assets.questions.words import as_chance
from xt_resources.storage.home import Home

MOVERS_SHOWN = 6


def _print_for_reading(answer: question.SeasonForecast) -> None:
    def chance(value: float) -> str | None:
        return f"{value:.0%}" if answer.is_settled else as_chance(value)

    teams = answer.records()
    shown = [name for name in question.CHANCES if any(team[name] for team in teams)]
    lines: list[dict[str, Any]] = [
        {name: team[name] for name in ("team", "played", "points")}
        | {"missing": team["missing"] or None, "final_points": to_places(team["final_points"], 1)}
        | {name: team[name] for name in ("final_low", "final_high")}
        | {name: chance(team[name]) for name in shown}
        for team in teams
    ]
    print_heading(answer.caption)
    print_filled(lines, "")
    movers = [
        {"team": move["team"], "chance_of": move["chance_of"].replace("_", " ")}
        | {"before": as_chance(move["before"]), "now": chance(move["now"])}
        for move in answer.records("movers")[:MOVERS_SHOWN]
    ]
    if movers:
        print()
        print_filled(movers, answer.section("movers").heading)
    print()
    print_footing(answer.caption, Format.TABLE)


def forecast(
    asked: question.ForecastRequest,
    words: LeagueArgument = None,
    form: FormatOption = Format.TABLE,
    home: HomeOption = None,
) -> None:
    """Print each team's likely final points, and its chances of the title, the top four and the drop."""
    answer = ask(Home.locate(home), question.forecast, with_league(asked, words))
    if form is Format.TABLE and answer.section(asked.section) is answer.section():
        _print_for_reading(answer)
    else:
        print_answer(answer, form, asked.section)
