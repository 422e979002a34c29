"""The way through the site: tournament, season, stages, months, matches."""

import html
import re
from dataclasses import dataclass

import msgspec
from bs4 import BeautifulSoup, SoupStrainer

from xt_resources.competitions import find_season, is_split
from xt_resources.errors import XtError
from xt_resources.http import Blocked, Client
from xt_resources.sources.incoming import MB
from xt_resources.sources.json_text import json_bytes
from xt_resources.sources.whoscored.fixtures import WhoScoredFixture
from xt_resources.sources.whoscored.pages import MAX_MATCH_BYTES, MatchCopy, NotAMatch, find_match

MAX_LIST_BYTES = 5 * MB
MAX_TAGS = 50_000
MAX_STAGES = 100
MAX_MONTHS = 48

_STAGE = re.compile(r"(?:/[a-z]{1,20}/[0-9]{1,12}){0,3}/stages/([0-9]{1,12})\b[\w/%-]{0,300}", re.I)


class _Tournament(msgspec.Struct):
    matches: list[WhoScoredFixture] | None = None


class _Month(msgspec.Struct):
    tournaments: list[_Tournament] | None


@dataclass(frozen=True)
class Stage:
    id: int
    days: dict[str, int]  # How many days have matches in each month, written 202208. Empty if not known.


def _unexpected(what: str) -> Blocked:
    return Blocked(
        f"WhoScored sent something else in place of {what}: perhaps a block, error or consent page."
    )


def _parse(page: bytes, only: SoupStrainer) -> BeautifulSoup:
    if page.count(b"<") > MAX_TAGS:
        raise XtError(f"WhoScored sent a page of over {MAX_TAGS:,} tags, which cannot be right.")
    return BeautifulSoup(page.decode(errors="replace"), "lxml", parse_only=only)


def _options(page: bytes, menu: str) -> list[tuple[str, str]]:
    """The text and the link of each option in a menu."""
    soup = _parse(page, SoupStrainer("select", id=menu))
    return [(option.get_text(), str(option.get("value"))) for option in soup.find_all("option")]


def _id_in(link: str, kind: str) -> int | None:
    found = re.search(rf"/{kind}/([0-9]{{1,12}})\b", link, re.I)
    return int(found[1]) if found else None


def read_seasons(page: bytes) -> dict[str, int]:
    ids = {find_season(text): _id_in(link, "seasons") for text, link in _options(page, "seasons")}
    return {season: season_id for season, season_id in ids.items() if season and season_id}


def read_stage_links(page: bytes) -> dict[int, str]:
    """The path of each stage's page. Empty before the season has any."""
    links = [link for _, link in _options(page, "stages")]
    if not links:
        soup = _parse(page, SoupStrainer("a", href=True))
        links = [
            str(link["href"])
            for link in soup.find_all("a")
            if (link.string or "").strip() == "Fixtures"
            or re.search(r"/stages/\d+/fixtures", str(link["href"]), re.I)
        ]
        links = [link for link in links if _id_in(link, "stages")][:1]
    # Only the path is kept, so a page cannot send us to another site.
    return {int(found[1]): found[0] for found in map(_STAGE.search, links) if found}


def read_calendar(page: bytes) -> dict[str, int]:
    """The calendar's mask is JavaScript, `{2022:{7:{5:1,6:1}}}`, and counts months from 0."""
    mask = re.search(rb"""\bmask["']?\s{0,20}:\s{0,20}(\{[\s\d{}:,"']{0,100000})""", page)
    days, year = {}, 0
    for new_year, month, marks in re.findall(
        rb"\b(\d{4}):\{|\b(\d\d?):\{([\d:,]*)", re.sub(rb"""[\s"']""", b"", mask[1]) if mask else b""
    ):
        year = int(new_year or year)
        if marks and year and int(month) < 12:
            days[f"{year}{int(month) + 1:02}"] = marks.count(b":")
    return days


def read_month(reply: bytes) -> list[WhoScoredFixture]:
    # A browser shows JSON inside <pre>, and something between us and the site may pass that on.
    if reply.lstrip().startswith(b"<") and (shown := re.search(rb"<pre[^<>]{0,200}>([^<]*)</pre>", reply)):
        reply = html.unescape(shown[1].decode(errors="replace")).encode()
    try:
        month = msgspec.json.decode(json_bytes(reply), type=_Month, strict=False)
    except (XtError, msgspec.DecodeError, ValueError) as error:
        if reply.lstrip().startswith(b"<"):
            raise _unexpected("a month's fixtures") from error
        raise XtError(f"WhoScored's fixtures could not be read ({error}). Try again later.") from error
    return [match for tournament in month.tournaments or () for match in tournament.matches or ()]


def _usual_months(season: str) -> list[str]:
    year, first = int(season[:4]), 6 if is_split(season) else 0
    count = 14 if season == "2019-20" else 12
    return [f"{year + month // 12}{month % 12 + 1:02}" for month in range(first, first + count)]


@dataclass(frozen=True)
class Routes:
    client: Client
    region: int
    tournament: int

    def _page(self, rest: str = "") -> bytes:
        return self.client.get(
            f"/regions/{self.region}/tournaments/{self.tournament}{rest}", limit=MAX_LIST_BYTES
        )

    def seasons(self) -> dict[str, int]:
        if seasons := read_seasons(self._page()):
            return seasons
        raise _unexpected("the list of seasons")

    def stages(self, season_id: int) -> list[Stage]:
        page = self._page(f"/seasons/{season_id}")
        links = read_stage_links(page)
        if not links and not read_seasons(page):
            raise _unexpected("a season's page")
        if len(links) > MAX_STAGES:
            raise XtError(f"WhoScored lists over {MAX_STAGES} stages for this season, which cannot be right.")
        if len(links) == 1:
            return [Stage(stage, read_calendar(page)) for stage in links]
        return [
            Stage(stage, read_calendar(self.client.get(path, limit=MAX_LIST_BYTES)))
            for stage, path in links.items()
        ]

    def months(self, stage: Stage, season: str) -> list[list[WhoScoredFixture]]:
        if len(stage.days) > MAX_MONTHS:
            raise XtError(f"WhoScored lists over {MAX_MONTHS} months for this season, which cannot be right.")
        return [
            read_month(self.client.get(f"/tournaments/{stage.id}/data/?d={month}", limit=MAX_LIST_BYTES))
            for month in sorted(stage.days) or _usual_months(season)
        ]

    def match(self, match_id: int) -> MatchCopy:
        match = find_match(self.client.get(f"/matches/{match_id}/live", limit=MAX_MATCH_BYTES))
        if match.match_id != match_id:
            raise NotAMatch("the page is not that of the match that was asked for")
        return match
