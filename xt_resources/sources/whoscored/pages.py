"""Finding the match in a page or a saved file."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import lru_cache
from itertools import islice
from typing import Annotated, Any

import msgspec

from xt_resources.competitions import find_season
from xt_resources.errors import XtError
from xt_resources.sources.held import HeldMatch
from xt_resources.sources.incoming import MB
from xt_resources.sources.json_text import MAX_JSON_DEPTH, count_values, json_bytes
from xt_resources.sources.kinds import packed_kind, what_it_is

MAX_MATCH_BYTES = 20 * MB
MAX_VALUES = 1_000_000
MAX_EVENTS = 20_000
NO_DATA = b"null"
FINISHED = 6

# Pages have `matchCentreData: {...},` today, and had `var matchCentreData = {...};` until about 2020.
_DATA = re.compile(rb"""matchCentreData["']?\s{0,20}([:=])\s{0,200}(?=\{|null|\Z)""")
_MATCH_ID = re.compile(rb"""matchId["']?\s{0,20}:\s{0,20}["']?(\d{1,12})\b""")
_OLD_MATCH_ID = re.compile(rb"""\bmatchId\s{0,20}=\s{0,20}["']?(\d{1,12})["']?\s{0,20};""")
_BREADCRUMB = re.compile(
    rb"""/regions/(\d{1,9})/tournaments/(\d{1,9})/seasons/[^>]{0,300}>[^<]{0,300}?- (\d{4}(?:/\d{4})?)""",
    re.I,
)
_ADDRESS = re.compile(rb"/matches/(\d{1,12})/\w{1,20}/([a-z0-9-]{1,80}?)-(\d{4}(?:-\d{4})?)-", re.I)
_WANTED = "a WhoScored match"


class NotAMatch(XtError):
    """The message is a cause, to put after the file's name."""


class NotAMatchPage(NotAMatch):
    """It is not even a broken match: a block, error or consent page, or some other text."""


@dataclass(frozen=True)
class MatchCopy:
    """A copy of a match, and what the file around it says."""

    data: bytes = NO_DATA  # The bare matchCentreData.
    match_id: int | None = None
    facts: HeldMatch = HeldMatch()  # noqa: RUF009 (it is frozen)
    events: int = 0
    saved: str = ""  # When the site last changed it.
    competition: tuple[int, int] | None = None  # WhoScored's region and tournament.
    competition_name: str = ""  # As in the page's address: england-premier-league.
    season: str | None = None
    # For a match made from a table of events: how many things had to be inferred, or are missing.
    table_gaps: int | None = None

    @property
    def day(self) -> date | None:
        return self.facts.kickoff.date() if self.facts.kickoff else None


def _broken(content: bytes) -> NotAMatch:
    if re.search(rb'":\s{0,5}(NaN|-?Infinity)\b', content):
        return NotAMatch("it has NaN or Infinity, which JSON does not allow; write null for those")
    return NotAMatch("its JSON is cut off or damaged; save it again")


_ABSENT = msgspec.Raw()


class _Fields(msgspec.Struct):
    """An object's values, unparsed, which is quick and takes no memory to speak of."""

    events: list[msgspec.Raw] | dict[str, msgspec.Raw] | str | float | bool | msgspec.UnsetType | None = (
        msgspec.UNSET
    )
    home: msgspec.Raw = _ABSENT
    away: msgspec.Raw = _ABSENT
    startTime: msgspec.Raw = _ABSENT
    startDate: msgspec.Raw = _ABSENT
    timeStamp: msgspec.Raw = _ABSENT
    fromTable: msgspec.Raw = _ABSENT
    # These are of the object that a page has round the match.
    matchId: msgspec.Raw = _ABSENT
    matchCentreData: msgspec.Raw = _ABSENT
    initialMatchDataForScrappers: msgspec.Raw = _ABSENT


def _value(field: msgspec.Raw, kind: Any, otherwise: Any = None) -> Any:
    """A value of the wrong type is for the build to reject, so here it only counts as missing."""
    try:
        return msgspec.json.decode(field, type=kind, strict=False)
    except (ValueError, msgspec.DecodeError):
        return otherwise


class _PageTeam(msgspec.Struct):
    teamId: Annotated[int, msgspec.Meta(gt=-(2**63), lt=2**63 - 1)] | None = None
    name: Any = None


class _FromTable(msgspec.Struct):
    inferred: list[str]


def _facts(fields: _Fields) -> HeldMatch:
    kickoff, written = None, _value(fields.startTime, str) or _value(fields.startDate, str, "")
    for text in (written[:10], written):
        with suppress(ValueError):
            kickoff = datetime.fromisoformat(text.replace("/", "-")).replace(tzinfo=None)
    home, away = (_value(side, _PageTeam, _PageTeam()) for side in (fields.home, fields.away))
    names = (team.name if isinstance(team.name, str) else None for team in (home, away))
    return HeldMatch(0, kickoff, home.teamId, away.teamId, *names)


@lru_cache(1)  # A match is described when it is offered, and again as it is stored.
def stored_match(content: bytes) -> MatchCopy:
    """From JSON that is known to be UTF-8 and not too deep."""
    if content == NO_DATA:
        return MatchCopy()
    try:
        fields = msgspec.json.decode(content, type=_Fields)
    except msgspec.ValidationError as error:
        raise NotAMatch(what_it_is(content, "whoscored", _WANTED)) from error
    except (msgspec.DecodeError, ValueError) as error:
        raise _broken(content) from error
    match_id = _value(fields.matchId, int)
    match_id = match_id if match_id is not None and 0 < match_id < 10**12 else None
    if fields.matchCentreData:
        return replace(stored_match(bytes(fields.matchCentreData)), match_id=match_id)
    if not ((fields.home and fields.away) or (fields.startTime and fields.events is not msgspec.UNSET)):
        if match_id and fields.initialMatchDataForScrappers:
            return MatchCopy(match_id=match_id)
        raise NotAMatch(what_it_is(content, "whoscored", _WANTED))
    events = len(fields.events) if isinstance(fields.events, list) else 0
    if events > MAX_EVENTS:
        raise NotAMatch(f"it holds over {MAX_EVENTS:,} events, far more than a match")
    table = _value(fields.fromTable, _FromTable)
    match = MatchCopy(content, match_id, _facts(fields), events, _value(fields.timeStamp, str, ""))
    return replace(match, table_gaps=len(table.inferred)) if table else match


def _value_at(page: bytes, start: int) -> bytes:
    """The JSON that begins there."""
    text = page[start:].decode("latin-1")  # One character a byte, whatever the rest of the page is in.
    try:
        # Only the end is wanted, so nothing that is parsed is kept.
        _, end = json.JSONDecoder(object_pairs_hook=len).raw_decode(text)
    except RecursionError as error:
        raise NotAMatch(f"its JSON is nested over {MAX_JSON_DEPTH} deep") from error
    except ValueError as error:
        raise _broken(b"") from error
    return page[start : start + end]


def _what_else(page: bytes) -> str:
    from xt_resources.http.replies import is_block_page

    if is_block_page(page):
        return "it is a block page, saved when the site refused the visit; save the match again"
    cause = what_it_is(page, "whoscored", _WANTED)
    if cause.startswith("it is a web page"):
        return "it is a web page with no match in it; save the match's Match Centre (live) page"
    return cause


def _from_page(page: bytes) -> MatchCopy:
    found = list(islice(_DATA.finditer(page), 10))
    data = next((each for each in found if page.startswith(b"{", each.end())), found[0] if found else None)
    # Advertisers' scripts have ids of their own, so the one next to the data is the one to trust.
    if data and data[1] == b"=":
        ids = _OLD_MATCH_ID.findall(page, data.end())[:1] or _OLD_MATCH_ID.findall(page)
    else:
        ids = _MATCH_ID.findall(page, 0, data.start()) if data else []
        ids = ids or _MATCH_ID.findall(page) or _OLD_MATCH_ID.findall(page)
    if not data and b"playerIdNameDictionary" in page and page.startswith(b"<"):
        raise NotAMatch("its match data is escaped or marked up; save the page itself, as 'HTML only'")
    if not data and not (ids and page.startswith(b"<")):
        raise NotAMatchPage(_what_else(page))
    match = stored_match(json_bytes(_value_at(page, data.end()))) if data else MatchCopy()
    match = replace(match, match_id=int(ids[-1]) if ids else match.match_id)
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


def _from_json(content: bytes) -> list[MatchCopy]:
    """One match, a list of them, or one to a line. What is copied from a page may end in `,` or `;`."""
    content = json_bytes(content.rstrip(b",; \t\r\n"))
    try:
        if content.startswith(b"["):
            values = msgspec.json.decode(content, type=list[msgspec.Raw])
            return [stored_match(bytes(value)) for value in values if bytes(value) != NO_DATA]
        return [stored_match(content)]
    except (msgspec.DecodeError, ValueError) as error:
        raise _broken(content) from error
    except NotAMatch:
        first = _value_at(content, 0)
        rest = content[len(first) :].lstrip(b",; \t\r\n")
        if not rest:
            raise
    if rest.startswith(b"{"):
        lines = [line.strip(b",; \t") for line in content.splitlines() if line.strip()]
        if lines[0] != first:
            raise NotAMatch("it holds several JSON values; save one match to a file, or to a line")
        return list(map(stored_match, lines))
    if not re.match(rb"""(var\s+|["'])?(matchCentre|matchId|formationId)|\}|</script""", rest):
        raise NotAMatch("other text follows its JSON; save the match's data alone")
    return [stored_match(first)]  # The copy ran on into the page's next lines.


def find_matches(content: bytes) -> list[MatchCopy]:
    """From bare `matchCentreData`, the `args` object around it, or a page. Raises `XtError` with a cause."""
    if cause := packed_kind(content):
        raise NotAMatchPage(cause)
    content = _searchable(content).strip()
    if count_values(content) > MAX_VALUES:
        raise NotAMatch(f"it holds over {MAX_VALUES:,} values, far more than a match")
    if not content:
        raise NotAMatch("it is empty")
    if content.startswith(b'"{'):  # JSON that was encoded twice.
        with suppress(msgspec.DecodeError, ValueError):
            content = msgspec.json.decode(json_bytes(content), type=str).encode()
    if content != NO_DATA and not re.match(rb'\[(?!\s{0,200}\{\s{0,200}\')|\{\s{0,200}("|\}|\Z)', content):
        return [_from_page(content)]
    if not (matches := _from_json(content)):
        raise NotAMatch("it is an empty list")
    return matches


def find_match(content: bytes) -> MatchCopy:
    """The one match of a page."""
    match, *others = find_matches(content)
    if others:
        raise NotAMatch("it holds several matches")
    return match
