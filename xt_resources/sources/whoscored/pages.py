"""Finding the match in a page or a saved file."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from typing import Any

import msgspec

from xt_resources.competitions import find_season
from xt_resources.errors import XtError
from xt_resources.sources.incoming import MB
from xt_resources.sources.json_text import MAX_JSON_DEPTH, json_bytes

MAX_MATCH_BYTES = 20 * MB
MAX_VALUES = 1_000_000
MAX_EVENTS = 20_000
NO_DATA = b"null"
FINISHED = 6

_DATA = re.compile(rb"""matchCentreData["']?\s{0,20}:\s{0,200}(?=[{n]|\Z)""")
_MATCH_ID = re.compile(rb"""matchId["']?\s{0,20}:\s{0,20}["']?(\d{1,12})\b""")
_BREADCRUMB = re.compile(
    rb"""/regions/(\d{1,9})/tournaments/(\d{1,9})/seasons/[^>]{0,300}>[^<]{0,300}?- (\d{4}(?:/\d{4})?)""",
    re.I,
)
_ADDRESS = re.compile(rb"/matches/(\d{1,12})/\w{1,20}/([a-z0-9-]{1,80}?)-(\d{4}(?:-\d{4})?)-", re.I)
_OTHER_KINDS = {
    (
        b"PK\x03\x04",
        b"\xd0\xcf\x11\xe0",
    ): "it is a spreadsheet or another document, or a zip without its .zip",
    (b"7z\xbc\xaf", b"Rar!"): "it is a kind of archive that xt does not open; unpack it first",
    (b"bplist", b"From: <Saved by"): "it is a web archive; save the page as 'HTML only' or 'Page Source'",
}


class NotAMatch(XtError):
    """The message is a cause, to put after the file's name."""


class NotAMatchPage(NotAMatch):
    """It is not even a broken match: a block, error or consent page, or some other text."""


@dataclass(frozen=True)
class Match:
    """A copy of a match, and what the file around it says."""

    data: bytes = NO_DATA  # The bare matchCentreData.
    match_id: int | None = None
    day: date | None = None
    team_ids: tuple[Any, Any] | None = None
    events: int = 0
    saved: str = ""  # When the site last changed it.
    competition: tuple[int, int] | None = None  # WhoScored's region and tournament.
    competition_name: str = ""  # As in the page's address: england-premier-league.
    season: str | None = None


def _fields(content: bytes) -> dict[str, msgspec.Raw]:
    """An object's values, unparsed, which is quick and takes no memory to speak of."""
    return msgspec.json.decode(content, type=dict[str, msgspec.Raw])


def _value(fields: dict[str, msgspec.Raw], name: str, kind: Any, otherwise: Any = None) -> Any:
    """A value of the wrong type is for the build to reject, so here it only counts as missing."""
    try:
        return msgspec.json.decode(fields[name], type=kind, strict=False)
    except (KeyError, ValueError, msgspec.DecodeError):
        return otherwise


class _Team(msgspec.Struct):
    teamId: int | None = None


def _from_json(content: bytes) -> Match:
    if content == NO_DATA:
        return Match()
    content = json_bytes(content)
    try:
        fields = _fields(content)
    except msgspec.ValidationError as error:
        raise NotAMatch("it is JSON, but not a WhoScored match (one to a file)") from error
    except (msgspec.DecodeError, ValueError) as error:
        raise NotAMatch("its JSON is cut off or damaged; save it again") from error
    match_id = _value(fields, "matchId", int)
    match_id = match_id if match_id is not None and 0 < match_id < 10**12 else None
    if "matchCentreData" in fields:
        return replace(_from_json(bytes(fields["matchCentreData"])), match_id=match_id)
    if not ({"home", "away"} <= fields.keys() or {"events", "startTime"} <= fields.keys()):
        if match_id and "initialMatchDataForScrappers" in fields:
            return Match(match_id=match_id)
        raise NotAMatch("it is JSON, but not a WhoScored match (one to a file)")
    events = len(_value(fields, "events", list[msgspec.Raw], ()))
    if events > MAX_EVENTS:
        raise NotAMatch(f"it holds over {MAX_EVENTS:,} events, far more than a match")
    day = None
    with suppress(ValueError):
        day = date.fromisoformat(
            (_value(fields, "startTime", str) or _value(fields, "startDate", str, ""))[:10]
        )
    home, away = (_value(fields, side, _Team, _Team()).teamId for side in ("home", "away"))
    return Match(
        data=content,
        match_id=match_id,
        day=day,
        team_ids=(home, away) if home and away else None,
        events=events,
        saved=_value(fields, "timeStamp", str, ""),
    )


def _data_at(page: bytes, start: int) -> bytes:
    text = page[start:].decode("latin-1")  # One character a byte, whatever the rest of the page is in.
    try:
        # Only the end is wanted, so nothing that is parsed is kept.
        _, end = json.JSONDecoder(object_pairs_hook=len).raw_decode(text)
    except RecursionError as error:
        raise NotAMatch(f"its JSON is nested over {MAX_JSON_DEPTH} deep") from error
    except ValueError as error:
        raise NotAMatch("the match data in the page is cut off or damaged; save it again") from error
    return page[start : start + end]


def _what_else(page: bytes) -> str:
    from xt_resources.http.replies import is_block_page

    if is_block_page(page):
        return "it is a block page, saved when the site refused the visit; save the match again"
    if page.startswith(b"<"):
        return "it is a web page with no match in it; save the match's Match Centre (live) page"
    if b"\0" in page[:500]:
        return "it is not a text file"
    if re.match(rb"[^\n]{1,200}[,;\t][^\n]{1,200}[,;\t]", page[:500]):
        return "it is a spreadsheet (CSV) or other text, not a match's JSON or page"
    return "it is neither a match's JSON nor its page"


def _from_page(page: bytes) -> Match:
    data = _DATA.search(page)
    # Advertisers' scripts have ids of their own, so the one next to the data is the one to trust.
    ids = _MATCH_ID.findall(page, 0, data.start()) if data else []
    ids = ids or _MATCH_ID.findall(page)
    if not data and not ids:
        raise NotAMatchPage(_what_else(page))
    match = _from_json(_data_at(page, data.end())) if data else Match()
    match = replace(match, match_id=int(ids[-1]) if ids else None)
    for address in _ADDRESS.finditer(page):
        if match.match_id in (None, int(address[1])):
            name, season = address[2].decode().lower(), find_season(address[3].decode())
            match = replace(match, match_id=int(address[1]), competition_name=name, season=season)
            break
    start = page.find(b'id="breadcrumb-nav"')
    if start >= 0 and (crumb := _BREADCRUMB.search(page, start, start + 3000)):
        match = replace(
            match, competition=(int(crumb[1]), int(crumb[2])), season=find_season(crumb[3].decode())
        )
    return match


def _searchable(content: bytes) -> bytes:
    """Stray bytes stay as they are: one in an advert must not decide how the players' names are read."""
    try:
        return content.decode(json.detect_encoding(content), "surrogateescape").encode(
            errors="surrogateescape"
        )
    except UnicodeError as error:
        raise NotAMatchPage("it is not a text file, or is cut off") from error


def find_match(content: bytes) -> Match:
    """From bare `matchCentreData`, the `args` object around it, or a page. Raises `XtError` with a cause."""
    for starts, cause in _OTHER_KINDS.items():
        if content.startswith(starts):
            raise NotAMatchPage(cause)
    content = _searchable(content).strip()
    if sum(map(content.count, (b",", b"["))) > MAX_VALUES:
        raise NotAMatch(f"it holds over {MAX_VALUES:,} values, far more than a match")
    if not content:
        raise NotAMatch("it is empty")
    if content == NO_DATA or re.match(rb'\[|\{\s{0,200}("|\}|\Z)', content):
        return _from_json(content)
    return _from_page(content)
