"""Finding a match's page from its id or its teams."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from xt_assets.questions.database import Database
from xt_assets.questions.lookup.names import find_match, find_meeting
from xt_resources.competitions import parse_season
from xt_resources.errors import UsageError, XtError

_WITH_PAGES = "from all_matches where page_id is not null"


class MatchPage(NamedTuple):
    """Its address is `match-<page_id>.html`."""

    match_id: int
    page_id: str
    has_events: bool
    notes: Sequence[str] = ()


def _pages(database: Database, where: str, **parameters: object) -> list[MatchPage]:
    sql = f"select match_id, page_id, has_events {_WITH_PAGES} and {where} limit 1"
    return [MatchPage(*row) for row in database.query(sql, parameters).rows]


def _without_events(database: Database, words: Sequence[str], season: str | None) -> MatchPage:
    typed = " ".join(words).strip()
    notes: Sequence[str] = ()
    if numbered := re.fullmatch(r"(?:understat-)?([0-9]{1,18})", typed, re.IGNORECASE):
        match_id = int(numbered[1])
    else:
        among = f"({_WITH_PAGES} and not has_events)"
        match_id, notes = find_meeting(database, words, season and parse_season(season), among)
    for page in _pages(database, "match_id = $id and not has_events", id=match_id):
        return page._replace(notes=[note.replace("(id ", "(id understat-") for note in notes])
    raise UsageError(
        f"Unknown match {typed}. Name its home and away teams, or see the table understat_matches."
    )


def find_page(database: Database, named: Sequence[str] | str | int, season: str | None = None) -> MatchPage:
    """Find a match as `names.find_match` does. Where none with events fits, one without may."""
    words = [str(named)] if isinstance(named, str | int) else named
    try:
        match_id, notes = find_match(database, words, season)
    except XtError as unknown:
        if not _pages(database, "not has_events"):
            raise
        if not _pages(database, "has_events") or words[0].lower().startswith("understat-"):
            return _without_events(database, words, season)
        # Beside events, a bare number is an id of theirs.
        if " ".join(words).strip().isdigit():
            raise
        try:
            return _without_events(database, words, season)
        except XtError:
            raise unknown from None
    [page] = _pages(database, "match_id = $id and has_events", id=match_id)
    return page._replace(notes=notes)
