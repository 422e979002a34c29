"""How an answer is printed. With CSV and JSON the caption goes to standard error, so that the output parses."""

import sys
import textwrap
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from typing import Annotated, Any, TypeVar

import typer

from xt_assets.cli.options import Format
from xt_assets.cli.output import notice, print_json, print_rows, printable, screen_width
from xt_assets.questions.answer import Answer, Caption, Section
from xt_assets.questions.clips.videos import as_time
from xt_assets.questions.database import Rows
from xt_assets.questions.lookup.facts import in_words
from xt_assets.questions.request import Request
from xt_resources.errors import UsageError

_PERCENTAGES = ("win", "draw", "loss", "completion")
_NAMING = ("player", "team", "opponent", "away", "defence", "phase", "figure")
_Asked = TypeVar("_Asked", bound=Request)
LeagueArgument = Annotated[
    list[str] | None, typer.Argument(metavar="[LEAGUE]", help="Such as premier-league or EPL.")
]


def with_league(asked: _Asked, words: list[str] | None) -> _Asked:
    """Add the league to a request, if it was typed as an argument."""
    if words and getattr(asked, "league", None) is not None:
        raise UsageError("Name the league once: as an argument, or with --league.")
    return asked.to(type(asked), league=" ".join(words)) if words else asked


SIDE_BY_SIDE = (
    "As played / estimate, each with its percentile within the player's main role in brackets. High is good."
)


def to_places(value: float | None, places: int) -> Decimal | None:
    """Round a number so that a table prints it with just so many decimals."""
    return None if value is None else Decimal(f"{value:z.{places}f}")


def with_percentile(value: float | None, places: int, percentile: int | None) -> str | None:
    """Write a value such as `0.213  (94)`, padded to line up in a column."""
    place = "" if percentile is None else f"({percentile})"
    return None if value is None else f"{value:z6.{places}f} {place:>5}"


def with_facts_in_words(records: Sequence[dict[str, Any]], facts: Mapping[str, str]) -> list[dict[str, Any]]:
    """Write the records' facts for a reader, such as `12.5m`. `facts` has the kind of each."""
    return [each | {fact: in_words(kind, each[fact]) for fact, kind in facts.items()} for each in records]


def side_by_side(figures: Mapping[str, Any], places: int, prefix: str = "") -> str | None:
    """Write what was observed and then its estimate, such as `0.213  (94) /  0.180  (85)`."""
    observed, estimate = (
        with_percentile(figures.get(prefix + name), places, figures.get(f"{prefix}{name}_percentile"))
        for name in ("observed", "estimate")
    )
    return " / ".join(filter(None, (observed, estimate))) or None


def print_records(
    columns: Sequence[str], records: Sequence[dict[str, Any]], title: str, repeated: int = 0
) -> None:
    """Print records as a table for reading, with whole minutes, and `yes` for what is true."""

    def cell(record: dict[str, Any], name: str) -> Any:
        value = record[name]
        if isinstance(value, bool):
            return "yes" if value else ""
        return round(value) if name == "minutes" and value is not None else value

    rows = [[cell(record, name) for name in columns] for record in records]
    print_rows(columns, rows, Format.TABLE, title, repeated=repeated)


def print_filled(records: Sequence[dict[str, Any]], title: str) -> None:
    """Print records without the columns that are empty, to fit the terminal."""
    columns = [name for name in records[0] if any(row[name] is not None for row in records)]
    # What does not fit goes on beneath, beside the columns that say whose row it is.
    repeated = max((at for at, name in enumerate(columns[:5], 1) if name in _NAMING), default=1)
    print_records(columns, records, title, repeated)


def print_tables(answer: Answer, tables: Mapping[str, Sequence[dict[str, Any]]]) -> None:
    """Print the records that stand for each of these sections, under its heading, unless there are none."""
    for name, records in tables.items():
        if records:
            print()
            print_filled(records, answer.section(name).heading)
    print()


def print_table(rows: Rows, title: str) -> None:
    """Print rows for reading, without the ids or the line-ups' position, which the role replaces."""
    columns = [name for name in rows.columns if not name.endswith("_id") and name != "position"]
    print_records(columns, rows.records(), title)


def print_likeness(records: Sequence[dict[str, Any]]) -> None:
    """Print how players are alike and unlike beneath their list, as it is too long to go beside it."""
    if records:
        print()
        print_records(["rank", "player", "alike", "unlike"], records, "", repeated=2)
        print()


def print_heading(caption: Caption) -> None:
    """Print the title of an answer for reading, and what its figures lack."""
    for line in filter(None, (caption.title, *caption.cautions)):
        print(printable(line))


def print_footing(caption: Caption, form: Format) -> None:
    for line in filter(None, (*caption.coverage, caption.credit)):
        print(printable(line), file=sys.stdout if form is Format.TABLE else sys.stderr, flush=True)
    for note in caption.notes if form is Format.TABLE else (*caption.cautions, *caption.notes):
        notice(note)


def print_answer(answer: Answer, form: Format, section: str | None = None) -> None:
    """Print one table of an answer: the first, unless one is named."""
    rows = answer.section(section).rows
    if form is Format.TABLE:
        print_heading(answer.caption)
        print_table(rows, "")
    else:
        print_rows(rows.columns, rows.rows, form, answer.caption.title)
    print_footing(answer.caption_of(section), form)


def print_as_pictured(section: Section) -> None:
    """Print a section of a match or a team, with the decimals of the pictures and with shares as percentages."""
    records = section.rows.records()
    shown = [name for name in records[0] if not name.endswith("_id") and name not in ("x", "y", "topic")]
    # One action's xT is too small for two decimals.
    xt_places = 3 if "action" in shown else 2

    def cell(name: str, value: Any) -> tuple[str, Any]:
        if name.endswith("share") or name in _PERCENTAGES:
            return f"{name}_%", to_places(value and 100 * value, 0)
        if not isinstance(value, float) or name == "minutes":
            return name, value
        return name, to_places(
            value, 1 if name in ("ppda", "per_match") else xt_places if "xt" in name.split("_") else 2
        )

    print_filled([dict(cell(name, record[name]) for name in shown) for record in records], section.heading)


def print_sentences(section: Section) -> None:
    """Print a section whose rows are sentences, each after its `verdict` if it has one."""
    print(section.heading)
    for row in section.rows.records():
        verdict = f"{row['verdict'].capitalize()}. " if "verdict" in row else ""
        print(
            textwrap.fill(printable(f"- {verdict}{row['sentence']}"), screen_width(), subsequent_indent="  ")
        )


def print_clips(section: Section) -> None:
    """Print the moments of a report, under the reason to watch them."""
    records = section.rows.records()
    reasons = list(dict.fromkeys(row["reason"] for row in records))
    is_one_match = len({row["match_id"] for row in records}) == 1
    lines = [
        {
            "reason": "" if at else reason,
            "match": None if is_one_match else f"{row['match']} ({row['match_id']})",
            "video": None if row["video_start"] is None else as_time(int(row["video_start"])),
            "moment": row["label"].removeprefix(f"{reason}: "),
        }
        for reason in reasons
        for at, row in enumerate(each for each in records if each["reason"] == reason)
    ]
    print_filled(lines, section.heading)


def print_sections(
    answer: Answer,
    only: str | None,
    form: Format,
    printer: Callable[[Section], None] = lambda section: print_table(section.rows, section.heading),
) -> None:
    """Print every table of an answer, or the one named. A CSV file holds one, by default the first."""
    if form is Format.TABLE:
        sections = list(answer.sections.values()) if only is None else [answer.section(only)]
        print_heading(answer.caption)
        for section in sections:
            if section.rows.rows:
                print()
                printer(section)
            elif only is None and section.if_empty:
                print(f"\n{printable(section.if_empty)}")
            elif only is not None and not section.if_empty:
                print("\nThis section has no rows.")
        print()
        print_footing(answer.caption if only is None else answer.caption_of(only), form)
    elif form is Format.JSON and only is None:
        notice(answer.caption.title)
        print_json({name: answer.records(name) for name in answer.sections})
        print_footing(answer.caption, form)
    else:
        print_answer(answer, form, only)
        if only is None:
            first, *others = answer.sections
            notice(f"This is the section {first}. --section also takes: {', '.join(others)}.")
