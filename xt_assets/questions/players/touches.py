"""Where a player or a team has the ball."""

from dataclasses import dataclass, replace

from xt_assets.questions.answer import Answer, Section
from xt_assets.questions.database import Database
from xt_assets.questions.lookup.subjects import Subject
from xt_assets.questions.queries import render, run

_CELLS = """
select
    along,
    across,
    105 * along / $along as x0,
    105 * (along + 1) / $along as x1,
    68 * across / $across as y0,
    68 * (across + 1) / $across as y1,
    coalesce(touches, 0) as touches,
    coalesce(touches / sum(touches) over (), 0) as share
from range($along) as lengths (along)
cross join range($across) as widths (across)
left join ({{ touches() }}) using (along, across)
order by along, across
"""
ALONG, ACROSS = 21, 14  # Cells of about 5 metres.
TOUCHES = "A touch is any action in open play, counted where it began."


@dataclass(frozen=True)
class TouchMap(Answer):
    touches: int
    along: int  # How many cells there are along the pitch.
    across: int


def touch_map(database: Database, subject: Subject, along: int = ALONG, across: int = ACROSS) -> TouchMap:
    """Give a row for every cell of the grid, as the subject attacks towards x = 105."""
    sql = render(_CELLS, kind=subject.kind)
    cells = run(database, sql, **vars(subject), along=along, across=across)
    caption = replace(subject.caption(database, TOUCHES), matrix_id=None)
    touches = sum(cell["touches"] for cell in cells.records())
    return TouchMap(caption, {"cells": Section("", cells)}, touches, along, across)
