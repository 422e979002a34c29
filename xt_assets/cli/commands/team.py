"""`xt team`"""

from typing import Any

from xt_assets.cli.answers import (
    print_filled,
    print_footing,
    print_heading,
    print_sections,
    to_places,
)
from xt_assets.cli.options import Format, FormatOption, HomeOption
from xt_assets.cli.output import printable
from xt_assets.questions.database import ask
from xt_assets.questions.teams import team as question
from xt_assets.questions.teams.team_figures import BY_NAME, GROUPS
from xt_assets.questions.teams.team_reports import SECTIONS
from xt_resources.storage.home import Home

# In reading order. The zones are for a picture, and are printed only when asked for.
_READ = (
    *("record", "next", "traits", "figures", "flanks", "phases", "pairs", "pressing", "pressed"),
    *("set-pieces", "takers", "targets", "corners", "eleven", "players", "matches"),
)
_PLACES = {
    "xg": 2,
    "xg_against": 2,
    "xa": 2,
    "set_piece_xg": 2,
    "xt": 2,
    "xt_conceded": 2,
    "cross_xt": 2,
    "ppda": 1,
    "per_match": 1,
}


def _cell(name: str, value: Any) -> Any:
    if value is not None and (name.endswith("share") or name in ("win", "draw", "loss")):
        return to_places(100 * value, 0)
    return to_places(value, _PLACES[name]) if name in _PLACES else value


def _print_figures(records: list[dict[str, Any]], heading: str) -> None:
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

    groups = [None, *(row["group"] for row in records)]
    print_filled(
        [line(row, row["group"] != before) for row, before in zip(records, groups, strict=False)], heading
    )


def _print_report(answer: question.OppositionReport) -> None:
    print_heading(answer.caption)
    for section in _READ:
        if section == "traits" and not answer.records(section) and answer.if_no_traits:
            print(f"\n{answer.if_no_traits}")
        if section not in answer.sections or not (records := answer.records(section)):
            continue
        print()
        if section == "traits":
            print(SECTIONS[section], *(printable(f"- {row['sentence']}") for row in records), sep="\n")
        elif section == "figures":
            _print_figures(records, SECTIONS[section])
        else:
            shown = [name for name in records[0] if not name.endswith("_id") and name not in ("x", "y")]
            titles = {
                name: f"{name}_%" if name.endswith("share") or name in ("win", "draw", "loss") else name
                for name in shown
            }
            print_filled(
                [{titles[name]: _cell(name, row[name]) for name in shown} for row in records],
                SECTIONS[section],
            )
    print()
    print_footing(answer.caption, Format.TABLE)


def team(asked: question.TeamRequest, form: FormatOption = Format.TABLE, home: HomeOption = None) -> None:
    """Print an opposition report: form, threat, build-up, pressing and set pieces, with league ranks."""
    answer = ask(Home.locate(home), question.team, asked)
    if form is Format.TABLE and asked.section is None:
        _print_report(answer)
    else:
        print_sections(answer, asked.section, form)
