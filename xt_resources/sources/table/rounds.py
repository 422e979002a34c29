"""What one's own table says of a match's stage, round and group."""

import re

import polars as pl

from xt_resources.sources.table.store import Stored, stored_rows
from xt_resources.sources.tabular.cells import trimmed
from xt_resources.sources.tabular.layouts import key

STAGE = ("stage", "competition_stage")
ROUND = ("round", "matchday", "gameweek", "match_week", "week", "gw")
GROUP = ("group_name", "group")
_ROUND_AS_LABEL = re.compile(r"(round|match ?day|(game|match)? ?week|gw|md|r)[ ._-]*\d{1,3}\b", re.IGNORECASE)


def _same_throughout(rows: pl.DataFrame, names: tuple[str, ...]) -> str | None:
    """Return a column's one value. A column that changes during the match is about its events."""
    for column in (each for name in names for each in rows.columns if key(each) == key(name)):
        values = trimmed(rows[column]).drop_nulls().unique()
        if len(values) == 1:
            return str(values[0])
    return None


def stated_round(match: Stored) -> tuple[str | None, str | None, str | None]:
    """Return the match's stage, round and group as they were typed. A match may be named for its round."""
    rows = stored_rows(match).rows
    stage, number, group = (_same_throughout(rows, names) for names in (STAGE, ROUND, GROUP))
    named = _ROUND_AS_LABEL.match(match.about.label or "")
    return stage, number or (named[0] if named else None), group
