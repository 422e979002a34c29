"""Naming a match on the command line."""

from collections.abc import Sequence

from xt_assets.cli.output import notice
from xt_assets.questions.database import Database
from xt_assets.questions.lookup import names


def find_match(database: Database, words: Sequence[str] | str, season: str | None = None) -> int:
    """Its id, with a notice if several fit."""
    match_id, notes = names.find_match(database, words, season)
    for note in notes:
        notice(note)
    return match_id
