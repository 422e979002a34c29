"""`xt forecast`"""

from typing import Any

from xt_assets.cli.answers import (
    LeagueArgument,
    print_answer,
    print_filled,
    print_footing,
    print_heading,
    print_tables,
    to_places,
    with_league,
)
from xt_assets.cli.options import Format, FormatOption, HomeOption
from xt_assets.questions.competitions import forecast as question
from xt_assets.questions.database import ask
from xt_assets.questions.words import as_chance
from xt_resources.storage.home import Home

MOVERS_SHOWN = 6


def _chance(value: float, is_certain: bool) -> str | None:
    return f"{value:.0%}" if is_certain else as_chance(value)


def _print_teams(teams: list[dict[str, Any]], is_settled: bool) -> None:
    """Print one forecast, or that after each round, of which only the last can be certain."""
    shown = [name for name in question.CHANCES if any(team[name] for team in teams)]
    last = teams[-1].get("round")
    lines = [
        {name: team.get(name) for name in ("round", "day", "team", "played", "points")}
        | {"missing": team.get("missing") or None, "final_points": to_places(team["final_points"], 1)}
        | {name: team[name] for name in ("final_low", "final_high")}
        | {name: _chance(team[name], is_settled and team.get("round") == last) for name in shown}
        for team in teams
    ]
    print_filled(lines, "")


def _print_for_reading(answer: question.SeasonForecast, section: str | None) -> None:
    print_heading(answer.caption)
    _print_teams(answer.records(section), answer.is_settled)
    movers = [
        {"team": move["team"], "chance_of": move["chance_of"].replace("_", " ")}
        | {"before": as_chance(move["before"]), "now": _chance(move["now"], answer.is_settled)}
        for move in answer.records("movers")[:MOVERS_SHOWN]
    ]
    print_tables(answer, {"movers": movers})
    print_footing(answer.caption, Format.TABLE)


def forecast(
    asked: question.ForecastRequest,
    words: LeagueArgument = None,
    form: FormatOption = Format.TABLE,
    home: HomeOption = None,
) -> None:
    """Print each team's likely final points, and its chances of the title, the top four and the drop."""
    answer = ask(Home.locate(home), question.forecast, with_league(asked, words))
    rows = answer.section(asked.section).rows
    if form is Format.TABLE and rows.rows and "final_points" in rows.columns:
        _print_for_reading(answer, asked.section)
    else:
        print_answer(answer, form, asked.section)
