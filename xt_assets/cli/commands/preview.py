"""`xt preview`"""

from typing import Any

from xt_assets.cli.answers import (
    print_footing,
    print_heading,
    print_sections,
    print_tables,
    to_places,
)
from xt_assets.cli.options import Format, FormatOption, HomeOption
from xt_assets.cli.output import printable
from xt_assets.questions.competitions.forecast import CHANCES
from xt_assets.questions.database import ask
from xt_assets.questions.teams import preview as question
from xt_assets.questions.words import as_chance
from xt_resources.storage.home import Home

_MATCH_UP = ("attack", "label", "made", "made_rank", "allowed", "allowed_rank", "league_average")


def _print_for_reading(answer: question.MatchPreview) -> None:
    [match], stakes, match_ups = answer.records(), answer.records("stakes"), answer.records("match-ups")
    at_stake = [name for name in CHANCES if any(0.005 < each[name] < 0.995 for each in stakes)]
    tables: dict[str, list[dict[str, Any]]] = {
        "chances": [
            {"result": result, "chance": as_chance(match[name]), "goals": to_places(match.get(rate), 2)}
            for result, name, rate in (
                (f"{match['home_team']} win", "home_win", "home_rate"),
                ("Draw", "draw", ""),
                (f"{match['away_team']} win", "away_win", "away_rate"),
            )
        ],
        "scores": [
            {"score": f"{each['home_goals']}-{each['away_goals']}", "chance": as_chance(each["chance"])}
            for each in answer.records("scores")
        ],
        "stakes": [
            {
                "team": each["team"],
                "result": each["result"],
                "final_points": to_places(each["final_points"], 1),
            }
            | {name: as_chance(each[name]) for name in at_stake}
            for each in stakes
        ],
        "match-ups": [
            {
                name: to_places(each[name], 2) if isinstance(each[name], float) else each[name]
                for name in _MATCH_UP
            }
            for each in match_ups
        ],
    }
    print_heading(answer.caption)
    print_tables(answer, tables)
    for sentence in filter(None, (each["sentence"] for each in match_ups)):
        print(printable(sentence))
    print_footing(answer.caption, Format.TABLE)


def preview(
    asked: question.PreviewRequest, form: FormatOption = Format.TABLE, home: HomeOption = None
) -> None:
    """Print a coming match's chances and likely scores, how the sides match up, and what is at stake."""
    answer = ask(Home.locate(home), question.preview, asked)
    if form is Format.TABLE and asked.section is None:
        _print_for_reading(answer)
    else:
        print_sections(answer, asked.section, form)
