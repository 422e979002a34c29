"""Printing an answer that is made of several tables."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from xt_assets.cli.options import Format
from xt_assets.cli.output import notice, print_rows, printable
from xt_assets.questions.database import Rows
from xt_resources.errors import unknown
from xt_resources.text import slug


class Section(NamedTuple):
    name: str
    heading: str
    rows: Rows


def for_reading(rows: Rows) -> Rows:
    """Without the ids, which only a program needs, and with whole minutes."""
    columns = [name for name in rows.columns if not name.endswith("_id")]
    return Rows(
        columns,
        [
            tuple(round(row[name]) if name == "minutes" else row[name] for name in columns)
            for row in rows.records()
        ],
    )


def print_sections(
    sections: Sequence[Section], only: str | None, form: Format, title: str, credit: str
) -> None:
    """JSON has a key for each section. A CSV file holds one table, which is the first unless one is named."""
    names = [section.name for section in sections]
    if only is not None:
        if slug(only) not in names:
            raise unknown("section", only, names)
        sections = [sections[names.index(slug(only))]]
    if form is Format.TABLE:
        print(printable(title))
        for section in sections:
            if section.rows.rows:
                print()
                print_rows(*for_reading(section.rows), form, section.heading)
        print(f"\n{printable(credit)}")
    elif form is Format.JSON and only is None:
        notice(title)
        print(json.dumps({each.name: each.rows.records() for each in sections}, ensure_ascii=False, indent=2))
        notice(credit)
    else:
        print_rows(*sections[0].rows, form, title, credit)
        if only is None:
            notice(f"This is the section {names[0]}. --section also takes: {', '.join(names[1:])}.")
