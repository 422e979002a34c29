"""Fetching a league-season: its fixture list, and then each result that is not held."""

from contextlib import suppress
from datetime import date, timedelta
from typing import TYPE_CHECKING

from xt_resources.competitions import closing_date, running_season
from xt_resources.errors import Refused, XtError
from xt_resources.progress import Progress
from xt_resources.sources.understat import replies
from xt_resources.sources.understat.leagues import LEAGUES
from xt_resources.sources.understat.replies import LeagueReply, MatchReply, decode
from xt_resources.sources.understat.store import UnderstatStore

if TYPE_CHECKING:
    from xt_resources.http import Client

ALTERNATIVES = (
    "Saved replies, old pages and soccerdata's cache go in with xt import --source understat, "
    "and contexG is also built from any event source, without Understat."
)
# Marks a season that was fetched so long after its end that its unplayed fixtures never will be played.
CLOSED_FILE = "closed.json"
LONG_AFTER = timedelta(days=90)
SAVE_EVERY = 10
NO_SHOTS = b'{"shots":[]}'


def is_open(store: UnderstatStore, league: LeagueReply | None) -> bool:
    """Whether the fixture list may still change."""
    if league is None:
        return True
    return len(league.results) < len(league.dates) and not store.raw.holds(store.partition, CLOSED_FILE)


def missing(store: UnderstatStore, league: LeagueReply) -> list[int]:
    """Shots can appear some time after a result, so an open season's empty matches are asked for again."""
    held = store.matches()
    if is_open(store, league):
        held = {match_id: reply for match_id, reply in held.items() if decode(reply, MatchReply).any_shot}
    return [match_id for match_id in league.results if match_id not in held]


def _ask(client: "Client", path: str) -> bytes:
    content = client.get(path, headers={"X-Requested-With": "XMLHttpRequest"}, limit=replies.MAX_BYTES)
    if not content.lstrip(b"\xef\xbb\xbf \t\r\n").startswith((b"{", b"[")):
        raise Refused(
            f"Understat answered {path} with a holding page and no data, so it seems to be offline."
        )
    return replies.plain(content) or content


def _fetch_league(client: "Client", store: UnderstatStore, today: date) -> LeagueReply:
    name, season = store.partition
    reply = _ask(client, f"getLeagueData/{LEAGUES[name].code}/{season[:4]}")
    try:
        fixtures = decode(reply, LeagueReply).dates
    except XtError as error:
        raise XtError(f"The reply for {store.partition} was not kept: {error}. Try again later.") from error
    if not fixtures or running_season(min(fixture.kickoff for fixture in fixtures).date()) != season:
        raise XtError(f"Understat has no matches of {store.partition}. Try again once the season is listed.")
    store.offer_league(reply)
    league = store.league()
    assert league
    if is_open(store, league) and today > closing_date(season) + LONG_AFTER:
        store.raw.write(store.partition, CLOSED_FILE, b"{}")
    return league


def fetch(client: "Client", store: UnderstatStore, today: date, progress: Progress) -> None:
    from xt_resources.http import NotFound

    with suppress(NotFound):
        client.get("")  # The home page sets the site's cookie.
    league = store.league()
    if league is None or is_open(store, league):
        league = _fetch_league(client, store, today)
    wanted, held = missing(store, league), store.matches()
    waiting: dict[int, bytes] = {}
    faults = []
    try:
        for done, match_id in enumerate(wanted, 1):
            try:
                reply = _ask(client, f"getMatchData/{match_id}")
            except NotFound:
                reply = NO_SHOTS
            try:
                shot = decode(reply, MatchReply).any_shot
                if shot and shot.match_id not in (None, match_id):
                    raise XtError(f"it is of match {shot.match_id}")
                if shot or match_id not in held:
                    waiting[match_id] = reply
            except XtError as error:
                faults.append(f"match {match_id}: {error}")
            if len(waiting) == SAVE_EVERY:
                store.add_matches(waiting)
                waiting = {}
            progress(done, len(wanted))
    finally:
        store.add_matches(waiting)
    if faults:
        raise XtError(
            f"{len(faults)} of Understat's replies were not kept, first {faults[0]}. Try again later."
        )
