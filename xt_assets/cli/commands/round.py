"""`xt round`"""

from typing import Annotated, Any

import typer

from xt_assets.cli.answers import print_footing, print_heading, print_records, print_sections, to_places
from xt_assets.cli.options import Format, FormatOption, HomeOption, LeagueOption, SeasonOption, SourceOption
from xt_assets.questions.answer import Answer
from xt_assets.questions.competitions import rounds as question
from xt_assets.questions.database import open_database
from xt_assets.questions.words import stage_words, surnames
from xt_resources.storage.home import Home

_MARKS = {"goal": "", "penalty": " pen", "own goal": " og"}


def _pair(match: dict[str, Any], name: str, places: int) -> str | None:
    values = [to_places(match[f"{side}_{name}"], places) for side in ("home", "away")]
    return None if None in values else f"{values[0]}-{values[1]}"


def _results(answer: Answer) -> list[dict[str, Any]]:
    goals, stages = answer.records("goals"), {match["stage"] for match in answer.records()}
    names = list({goal["player"] or "unknown" for goal in goals})
    short = dict(zip(names, surnames(names), strict=True))

    def scorers(match: dict[str, Any], side: str) -> str:
        return ", ".join(
            f"{short[goal['player'] or 'unknown']} {goal['minute']}'{_MARKS[goal['kind']]}"
            for goal in goals
            if (goal["match_id"], goal["team_id"]) == (match["match_id"], match[f"{side}_team_id"])
        )

    return [
        {
            "day": match["kickoff"].date(),
            "stage": stage_words(match) if match["group_name"] or len(stages) > 1 else None,
            "home": match["home_team"],
            "score": _pair(match, "goals", 0),
            "away": match["away_team"],
            "settled": match["settled"],
            **{name: _pair(match, name, 2) for name in ("xg", "contexg", "xt")},
            "scorers": "; ".join(filter(None, (scorers(match, "home"), scorers(match, "away")))),
        }
        for match in answer.records()
    ]


def _players(answer: Answer) -> list[dict[str, Any]]:
    metric = answer.about["metric"]
    return [
        {name: each[name] for name in ("rank", "player", "team", "minutes", "goals", "assists", "shots")}
        | {name: to_places(each[name], 2) for name in ("xg", "xa", "xt", "goals_added")}
        | ({} if metric in each else {metric: to_places(each["value"], 2)})
        for each in answer.records("players")
    ]


def _print_for_reading(answer: Answer) -> None:
    """The goals go beside their match, and a column with nothing in it is left out."""
    print_heading(answer.caption)
    missing = [
        {name: each[name] for name in ("home_team", "away_team", "status")}
        for each in answer.records("missing")
    ]
    for name, records in (("results", _results(answer)), ("missing", missing), ("players", _players(answer))):
        if records:
            print()
            columns = [key for key in records[0] if any(each[key] not in (None, "") for each in records)]
            print_records(columns, records, answer.section(name).heading)
    print()
    print_footing(answer.caption, Format.TABLE)


def one_round(
    number: Annotated[int | None, typer.Argument(metavar="[N]", help="Default: the latest.")] = None,
    league: LeagueOption = None,
    season: SeasonOption = None,
    source: SourceOption = None,
    metric: Annotated[
        str | None, typer.Option(help="What ranks the players, such as xt. Default: goals_added.")
    ] = None,
    section: Annotated[
        str | None, typer.Option(help=f"Print only one of: {', '.join(question.SECTIONS)}.")
    ] = None,
    limit: Annotated[int, typer.Option(min=1, max=10_000, help="How many players.")] = 10,
    form: FormatOption = Format.TABLE,
    home: HomeOption = None,
) -> None:
    """Print one round's results, with scorers, xG, contexG and xT, and its best players."""
    with open_database(Home.locate(home)) as database:
        answer = question.one_round(database, number, league, season, source, metric, limit)
    if form is Format.TABLE and section is None:
        _print_for_reading(answer)
    else:
        print_sections(answer, section, form)


def register(app: typer.Typer) -> None:
    app.command("round")(one_round)
