"""`xt team`"""

from dataclasses import replace
from typing import Any

from xt_assets.cli.answers import (
    print_as_pictured,
    print_clips,
    print_filled,
    print_sections,
    print_sentences,
    to_places,
)
from xt_assets.cli.options import Format, FormatOption, HomeOption
from xt_assets.questions.answer import Section
from xt_assets.questions.database import ask
from xt_assets.questions.teams import team as question
from xt_assets.questions.teams.team_clips import placed_in_video
from xt_assets.questions.teams.team_figures import BY_NAME, GROUPS
from xt_assets.questions.teams.team_reports import SECTIONS
from xt_resources.storage.home import Home

# These are read first, and the rest in their own order. The zones are for a picture, so are printed only if asked for.
_FIRST = ("record", "next", "venues", "sent-off", "traits", "figures")


def _print_figures(section: Section) -> None:
    def line(row: dict[str, Any], is_first: bool) -> dict[str, Any]:
        figure = BY_NAME[row["figure"]]
        return {
            "": GROUPS[row["group"]] * is_first,
            "figure": figure.label + f" ({figure.unit.strip()})" * bool(figure.unit),
            "value": to_places(row["value"], figure.decimals),
            "league": to_places(row["league_average"], figure.decimals),
            "rank": row["rank"],
            "of": row["teams"],
            "unusual": row["is_unusual"] or None,
        }

    records = section.rows.records()
    groups = [None, *(row["group"] for row in records)]
    print_filled(
        [line(row, row["group"] != before) for row, before in zip(records, groups, strict=False)],
        section.heading,
    )


def _print_section(section: Section) -> None:
    printers = {
        SECTIONS["traits"]: print_sentences,
        SECTIONS["figures"]: _print_figures,
        SECTIONS["clips"]: print_clips,
    }
    printers.get(section.heading, print_as_pictured)(section)


def team(asked: question.TeamRequest, form: FormatOption = Format.TABLE, home: HomeOption = None) -> None:
    """Print an opposition report: form, threat, build-up, pressing and set pieces, with league ranks and clips."""
    located = Home.locate(home)
    answer = placed_in_video(located, ask(located, question.team, asked), asked.clips)
    if form is Format.TABLE and asked.section is None:
        names = (name for name in dict.fromkeys((*_FIRST, *answer.sections)) if name != "zones")
        answer = replace(answer, sections={name: answer.sections[name] for name in names})
    print_sections(answer, asked.section, form, _print_section)
