"""One match from tables of its parts, such as each half or each team."""

from collections.abc import Sequence

import msgspec
import polars as pl

from xt_resources.errors import XtError
from xt_resources.names.spelling import word_key
from xt_resources.sources.table.events import is_spadl, read_events
from xt_resources.sources.table.match import from_rows
from xt_resources.sources.table.sides import DATE, with_teams
from xt_resources.sources.table.store import Stored, stored_rows
from xt_resources.sources.table.words import STARTER
from xt_resources.sources.tabular.cells import Cells
from xt_resources.sources.tabular.layouts import key
from xt_resources.sources.tabular.sheets import ROW

# An empty cell in one of these takes another row's value, which would be wrong if only one part had the column.
_OF_THE_WHOLE_FILE = ("pitch_length", "pitch_width", "direction", "attacking_direction", "y_from")
_PERIOD = ("period", "period_id", "half")
# The columns that the joining adds, named as no user's can be.
_PIECE, _PART, _SECONDS, _TYPE = "#piece", ("#period", "#team"), "#seconds", "#type"


def _marked(number: int, piece: Stored, names: dict[str, str]) -> pl.DataFrame:
    """Give a part's rows, each marked with its period, team and time. `names` has each column's first spelling."""
    rows = stored_rows(piece)
    events, teams = with_teams(rows, read_events(rows, []), [])
    team = pl.col("team").replace_strict({each: word_key(name) for each, name in teams.items()}, default="")
    marks = events.select(
        pl.col("period").alias(_PART[0]), team.alias(_PART[1]), **{_SECONDS: "seconds", _TYPE: "type"}
    )
    given = rows.rows.drop(ROW)
    # Once the parts are mixed, neither the order of the rows nor the file's other dates can settle these.
    if not rows.find(*_PERIOD):
        given = given.with_columns(period=events["period"].cast(pl.String))
    if (column := rows.find(*DATE)) and piece.about.kickoff:
        given = given.with_columns(pl.lit(piece.about.kickoff.isoformat(" ")).alias(column))
    spelt = {names.setdefault(key(name), name): name for name in reversed(given.columns)}
    return (
        given.select(**dict(reversed(spelt.items()))).hstack(marks).with_columns(pl.lit(number).alias(_PIECE))
    )


def _without_repeats(rows: pl.DataFrame) -> pl.DataFrame:
    """Where two parts cover the same team at the same time, keep the rows of the one that has more of them."""
    seconds, is_starter = pl.col(_SECONDS), pl.col(_TYPE) == STARTER
    first_sheet = pl.col(_PIECE).sort_by(_PART[0], _PIECE).first().over(_PART[1])
    kept = [rows.filter(is_starter).filter(pl.col(_PIECE) == first_sheet)]
    for _, part in rows.filter(~is_starter).group_by(_PART, maintain_order=True):
        is_new = pl.lit(True)
        for own in sorted(
            part.partition_by(_PIECE), key=lambda own: (own.height, own[_PIECE][0]), reverse=True
        ):
            kept.append(own.filter(is_new))
            times = own[_SECONDS].drop_nulls()
            is_new &= ~seconds.is_between(times.min(), times.max()).fill_null(False) if len(times) else True
    return pl.concat(kept).sort(_PART[0], ~is_starter, _SECONDS, nulls_last=True, maintain_order=True)


def join(pieces: Sequence[Stored]) -> Stored:
    """Read the parts' rows again as one table, so that line-ups and lost passes are worked out from all of them."""
    pieces = sorted(pieces, key=lambda each: (str(each.about.kickoff), each.about.file_name))
    layouts = {
        (is_spadl(rows), *(bool(rows.find(n)) for n in _OF_THE_WHOLE_FILE))
        for rows in map(stored_rows, pieces)
    }
    names: dict[str, str] = {}
    try:
        if len(layouts) > 1:
            raise XtError("their columns differ")
        rows = pl.concat([_marked(*each, names) for each in enumerate(pieces)], how="diagonal")
        rows = _without_repeats(rows).drop(_PIECE, *_PART, _SECONDS, _TYPE)
        whole, _ = from_rows(Cells(rows.with_row_index(ROW, 2)), pieces[0].about.file_name, None)
    except XtError as error:
        others = " and ".join(each.about.file_name for each in pieces)
        raise XtError(
            f"{others} are parts of one match, but cannot be joined ({str(error)[:200]}). Give them the same columns"
        ) from error
    return msgspec.structs.replace(whole, pieces=list(pieces))
