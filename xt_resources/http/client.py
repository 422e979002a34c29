"""A client that obeys robots.txt, waits its turn, retries a little, and stops when refused."""

import io
import logging
import time
from collections.abc import Mapping
from contextlib import ExitStack
from typing import Self
from urllib.parse import urljoin, urlsplit

import requests
import urllib3
from protego import Protego
from tenacity import RetryCallState, Retrying, retry_if_exception_type, retry_if_result, stop_after_attempt

from xt_resources.errors import Refused, XtError
from xt_resources.http.replies import Blocked, NotFound, Reply, Unreachable, is_block_page, too_large
from xt_resources.http.turns import turn
from xt_resources.progress import Progress
from xt_resources.settings.fetching import Http

AGENT = "expected-threat"
MAX_REPLY_BYTES = 30_000_000
MAX_DOWNLOAD_BYTES = 500_000_000
MAX_ROBOTS_BYTES = 2_000_000
MAX_REDIRECTS = 5
MAX_WAIT_SECONDS = 300
MIN_BYTES_A_SECOND = 5_000
FRESH_LINK_SECONDS = 1

_REDIRECTS = (301, 302, 303, 307, 308)
_PASSING_FAULTS = (408, 429, *range(500, 600))


class _Session(requests.Session):
    def get_redirect_target(self, resp: requests.Response) -> None:
        """We follow redirects ourselves: requests would read their bodies without a limit."""


class Client:
    """Raises `Refused` when the site will not serve us, and `NotFound`, `Unreachable` or `XtError`."""

    def __init__(self, settings: Http, base_url: str, pause_seconds: float | None = None) -> None:
        """`pause_seconds` stands in for the setting, for a site that is made for downloads."""
        self.settings = settings
        self.base_url = base_url.rstrip("/")
        self.pause_seconds = settings.pause_seconds if pause_seconds is None else pause_seconds
        self._is_paced_by_user = pause_seconds is None
        self._robots: dict[str, Protego] = {}
        self._session = _Session()
        self._session.headers["User-Agent"] = f"{AGENT} {requests.utils.default_user_agent()}"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._session.close()

    def get(
        self, path: str, *, headers: Mapping[str, str] | None = None, limit: int = MAX_REPLY_BYTES
    ) -> bytes:
        return self._content(path, headers or {}, limit, None)

    def download(self, path: str, progress: Progress) -> bytes:
        """`progress` is told bytes. A reply shorter than its declared length is never returned."""
        return self._content(path, {}, MAX_DOWNLOAD_BYTES, progress)

    def _content(self, path: str, headers: Mapping[str, str], limit: int, progress: Progress | None) -> bytes:
        url = f"{self.base_url}/{path.lstrip('/')}"
        reply = self._ask(url, headers, limit, progress, obey_robots=self.settings.obey_robots)
        if reply.status in (401, 403, 451) or is_block_page(reply.content):
            how = "a block page" if reply.status == 200 else f"status {reply.status}"
            raise Blocked(f"{url} was refused with {how}.")
        if reply.status in (404, 410):
            raise NotFound(f"{url} was not found (status {reply.status}).")
        if reply.status != 200:
            raise XtError(f"{url} answered with status {reply.status}. Try again later.")
        return reply.content

    def _ask(
        self, url: str, headers: Mapping[str, str], limit: int, progress: Progress | None, obey_robots: bool
    ) -> Reply:
        """Each try starts from the first address, as a redirect may give a link that lasts only seconds."""
        retrying = Retrying(
            retry=retry_if_exception_type(Unreachable) | retry_if_result(_is_worth_retrying),
            stop=stop_after_attempt(self.settings.retries + 1),
            wait=self._back_off,
            before_sleep=_say_why_we_wait,
            retry_error_callback=lambda state: state.outcome and state.outcome.result(),
        )
        with ExitStack() as our_turn:
            reply: Reply = retrying(self._follow, our_turn, url, headers, limit, progress, obey_robots)
        if reply.status == 429 or (reply.status in _PASSING_FAULTS and reply.retry_after > MAX_WAIT_SECONDS):
            when = f"in {reply.retry_after / 60:.0f} minutes" if reply.retry_after > 90 else "later"
            slower = ", with a longer pause_seconds under [http] in xt.toml" if self._is_paced_by_user else ""
            raise Refused(
                f"{url} was refused with status {reply.status}: the site wants fewer requests. "
                f"What was fetched is kept. Try again {when}{slower}."
            )
        if reply.status in _PASSING_FAULTS and not is_block_page(reply.content):
            raise Unreachable(f"{url} keeps answering with status {reply.status}. Try again later.")
        return reply

    def _back_off(self, state: RetryCallState) -> float:
        reply = state.outcome.result() if state.outcome and not state.outcome.failed else None
        first, asked = max(self.pause_seconds, 0.1), reply.retry_after if reply else 0
        if reply and reply.status == 429 and not asked:
            # A minute by default, however fast we were going. GitHub asks for that when it names no time.
            first = max(first, 10 * self.settings.pause_seconds)
        return max(asked, min(first * 2 ** (state.attempt_number - 1), MAX_WAIT_SECONDS))

    def _follow(
        self,
        our_turn: ExitStack,
        url: str,
        headers: Mapping[str, str],
        limit: int,
        progress: Progress | None,
        obey_robots: bool,
    ) -> Reply:
        """The last site's turn is left open through any back-off, so that our other processes stay away too."""
        schemes = ("https",) if url.startswith("https:") else ("http", "https")
        for redirects in range(MAX_REDIRECTS + 1):
            our_turn.close()
            given = time.monotonic()
            try:
                address = urlsplit(url)
                if address.scheme not in schemes or not address.hostname or address.port == 0:
                    raise ValueError(f"it is not an {' or '.join(schemes)} address")
                pause = max(self.pause_seconds, self._check_robots(url) if obey_robots else 0)
                our_turn.enter_context(turn(url, pause))
                # We may have kept a download's link waiting, for robots.txt or for our turn.
                may_have_expired = progress and redirects and time.monotonic() - given > FRESH_LINK_SECONDS
                reply = self.send(url, headers, limit, progress)
                if may_have_expired and reply.status in (400, 403):
                    raise Unreachable(f"The link to {address.hostname} ran out before its turn. Try again.")
                if reply.status == 429:  # Carry on more slowly.
                    slower = min(max(2 * self.pause_seconds, 1), self.settings.pause_seconds)
                    self.pause_seconds = max(self.pause_seconds, slower)
                if reply.status not in _REDIRECTS or "location" not in reply.headers:
                    return reply
                url = urljoin(url, reply.headers["location"])
            except ValueError as error:
                raise XtError(f"Cannot fetch {url}: {error}. Check base_url in xt.toml.") from error
        raise XtError(f"{url} redirects over {MAX_REDIRECTS} times. Check base_url in xt.toml.")

    def _check_robots(self, url: str) -> float:
        """Returns the pause that the site asks for."""
        address = urljoin(url, "/robots.txt")
        if address not in self._robots:
            try:
                reply = self._ask(address, {}, MAX_ROBOTS_BYTES, None, obey_robots=False)
            except Unreachable as error:
                # The site or the network is down, so each further league would only wait and fail too.
                raise Refused(f"{error} xt build --offline builds without fetching.") from error
            # RFC 9309: any 4xx means that there are no rules. File stores answer 403 for a missing file.
            rules = reply.content.decode("utf-8-sig", "replace") if reply.status == 200 else ""
            self._robots[address] = Protego.parse(rules)
        delay = self._robots[address].crawl_delay(AGENT) or 0
        if not self._robots[address].can_fetch(url, AGENT) or delay > MAX_WAIT_SECONDS:
            raise Refused(
                f"The site's robots.txt does not allow fetching {url}. Use xt import on files that you have, "
                "or, if the site permits you, set obey_robots = false under [http] in xt.toml."
            )
        return delay

    def send(self, url: str, headers: Mapping[str, str], limit: int, progress: Progress | None) -> Reply:
        """One request, with no redirect followed."""
        timeout, started, content = self.settings.timeout_seconds, time.monotonic(), io.BytesIO()
        try:
            with self._session.get(url, headers=headers, timeout=timeout, stream=True) as response:
                declared = response.raw.length_remaining or 0
                while declared <= limit and (piece := response.raw.read1(1 << 16, decode_content=True)):
                    content.write(piece)
                    if content.tell() > limit:
                        break
                    if time.monotonic() - started > timeout + content.tell() / MIN_BYTES_A_SECOND:
                        raise requests.Timeout
                    if progress and response.status_code == 200:
                        progress(response.raw.tell(), max(declared, response.raw.tell()))
        except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
            if isinstance(error, ValueError):
                raise
            raise Unreachable(f"{url} {_fault(error)}. Check the connection and try again.") from error
        if max(declared, content.tell()) > limit:
            raise too_large(url, limit)
        return Reply(response.status_code, response.headers, content.getvalue())


def _is_worth_retrying(reply: Reply) -> bool:
    return (
        reply.status in _PASSING_FAULTS
        and reply.retry_after <= MAX_WAIT_SECONDS
        and not is_block_page(reply.content)
    )


def _say_why_we_wait(state: RetryCallState) -> None:
    if state.upcoming_sleep >= 30:
        logging.getLogger(__name__).warning("The site is busy. Asking again in %.0f s.", state.upcoming_sleep)


def _fault(error: Exception) -> str:
    if isinstance(error, requests.Timeout | urllib3.exceptions.TimeoutError):
        return "timed out"
    if isinstance(error, requests.exceptions.SSLError):
        return "has a certificate that cannot be trusted"
    return "could not be reached" if isinstance(error, requests.RequestException) else "was cut off"
