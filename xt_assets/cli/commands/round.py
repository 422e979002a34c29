"""`xt round`"""

from typing import Any

from xt_assets.cli.answers import (
    print_as_pictured,
    print_footing,
    print_heading,
    print_sections,
    print_tables,
    to_places,
)
from xt_assets.cli.options import Format, FormatOption, HomeOption
from xt_assets.questions.competitions import rounds as question
from xt_assets.questions.database import ask
from xt_assets.questions.words import as_chance, stage_words, surnames
from xt_resources.storage.home import Home

_MARKS = {"goal": "", "penalty": " pen", "own goal": " og"}


def _pair(match: dict[str, Any], name: str, places: int) -> str | None:
    values = [to_places(match[f"{side}_{name}"], places) for side in ("home", "away")]
    return None if None in values else f"{values[0]}-{values[1]}"


def _results(answer: question.RoundReport) -> list[dict[str, Any]]:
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
            "note": "score only" if match["result_from"] else None,
            **{name: _pair(match, name, 2) for name in ("xg", "contexg", "xt")},
            "scorers": "; ".join(filter(None, (scorers(match, "home"), scorers(match, "away")))) or None,
        }
        for match in answer.records()
    ]


def _players(answer: question.RoundReport) -> list[dict[str, Any]]:
    metric = answer.metric
    return [
        {name: each[name] for name in ("rank", "player", "team", "minutes", "goals", "assists", "shots")}
        | {name: to_places(each[name], 2) for name in ("xg", "xa", "xt", "goals_added")}
        | ({} if metric in each else {metric: to_places(each["value"], 2)})
        for each in answer.records("players")
    ]


def _unplayed(answer: question.RoundReport, section: str, detail: str) -> list[dict[str, Any]]:
    matches = (each | {"day": each["kickoff"] and each["kickoff"].date()} for each in answer.records(section))
    return [
        {name: match[name] for name in ("home_team", "away_team", detail)}
        | {name: as_chance(match[name]) for name in question.OUTCOMES}
        for match in matches
    ]


def _print_for_reading(answer: question.RoundReport) -> None:
    """Print the results with their scorers beside them, what is missing, and the best players."""
    print_heading(answer.caption)
    tables = {
        "results": _results(answer),
        "missing": _unplayed(answer, "missing", "status"),
        "players": _players(answer),
        "next": _unplayed(answer, "next", "day"),
    }
    print_tables(answer, tables)
    print_footing(answer.caption, Format.TABLE)


def round(asked: question.RoundRequest, form: FormatOption = Format.TABLE, home: HomeOption = None) -> None:
    """Print one round's results, with scorers, xG, contexG and xT, and its best players."""
    answer = ask(Home.locate(home), question.one_round, asked)
    if form is Format.TABLE and asked.section is None:
        _print_for_reading(answer)
    else:
        print_sections(answer, asked.section, form, print_as_pictured)
