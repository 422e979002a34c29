"""`xt review`"""

from dataclasses import replace

from xt_assets.cli.answers import (
    print_as_pictured,
    print_clips,
    print_filled,
    print_sections,
    print_sentences,
    to_places,
)
from xt_assets.cli.options import Format, FormatOption, HomeOption
from xt_assets.plots.review_page import review_with_files
from xt_assets.questions.answer import Section
from xt_assets.questions.teams.review import SECTIONS, ReviewRequest
from xt_assets.questions.teams.team_figures import BY_NAME
from xt_resources.storage.home import Home


def _print_figures(section: Section) -> None:
    lines = [
        {"figure": figure.label + (f" ({figure.unit.strip()})" if figure.unit else "")}
        | {name: to_places(row[name], figure.decimals) for name in section.rows.columns[3:]}
        for row in section.rows.records()
        for figure in [BY_NAME[row["figure"]]]
    ]
    print_filled(lines, section.heading)


def _print_section(section: Section) -> None:
    printers = {SECTIONS["figures"]: _print_figures, SECTIONS["clips"]: print_clips}
    usual = print_sentences if "sentence" in section.rows.columns else print_as_pictured
    printers.get(section.heading, usual)(section)


def review(asked: ReviewRequest, form: FormatOption = Format.TABLE, home: HomeOption = None) -> None:
    """Review a team's match: against its usual play and the opposition report, with turning points and clips."""
    answer = review_with_files(Home.locate(home), asked)
    if form is Format.TABLE and asked.section is None:  # The long table is printed only if asked for.
        answer = replace(
            answer, sections={name: own for name, own in answer.sections.items() if name != "figures"}
        )
    print_sections(answer, asked.section, form, _print_section)
