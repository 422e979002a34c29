"""`xt table`"""

from xt_assets.cli.answers import (
    LeagueArgument,
    print_answer,
    print_footing,
    print_heading,
    print_records,
    to_places,
    with_league,
)
from xt_assets.cli.options import Format, FormatOption, HomeOption
from xt_assets.questions.competitions import league_table as question
from xt_assets.questions.database import ask
from xt_resources.storage.home import Home

# Short, so that a line fits a terminal.
_HEADINGS = {
    **{"group_name": "group", "rank": "rank", "team": "team"},
    **{"played": "P", "won": "W", "drawn": "D", "lost": "L", "goals_for": "GF", "goals_against": "GA"},
    **{
        "goal_difference": "GD",
        "points": "Pts",
        "xg_for": "xG",
        "xg_against": "xGA",
        "expected_points": "xPts",
    },
    **{"points_over_expected": "Pts-xPts", "expected_rank": "xRank", "form": "form"},
}
# Shown only where a team has any.
_IF_ANY = {
    "missing": "missing",
    "score_only": "score only",
    "points_deducted": "deducted",
    "went_through": "through",
}


def table(
    asked: question.TableRequest,
    words: LeagueArgument = None,
    form: FormatOption = Format.TABLE,
    home: HomeOption = None,
) -> None:
    """Print a league table with form, xG and expected points, for the latest season unless you name one."""
    answer = ask(Home.locate(home), question.league_table, with_league(asked, words))
    if form is not Format.TABLE or answer.section(asked.section) is not answer.section():
        return print_answer(answer, form, asked.section)
    shown = {name: heading for name, heading in _HEADINGS.items() if name in answer.rows.columns}
    shown |= {
        name: heading for name, heading in _IF_ANY.items() if any(line[name] for line in answer.records())
    }
    if not answer.of.is_tournament and "group_name" not in shown and "went_through" in shown:
        shown["went_through"] = "play-offs"
    records = [
        {
            heading: to_places(line[name], 1) if isinstance(line[name], float) else line[name]
            for name, heading in shown.items()
        }
        for line in answer.records()
    ]
    print_heading(answer.caption)
    print_records(list(shown.values()), records, "")
    return print_footing(answer.caption, form)
