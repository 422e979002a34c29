"""Fetching through the user's own Chrome or Chromium, as it is: no disguise, and no challenge is answered."""

import base64
import os
import shutil
from collections.abc import Mapping
from contextlib import ExitStack, closing, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from xt_resources.errors import Refused
from xt_resources.http.client import Client
from xt_resources.http.replies import Reply, Unreachable, too_large
from xt_resources.progress import Progress

_USUAL_PLACES = (
    "google-chrome",
    "google-chrome-stable",
    "chromium",
    "chromium-browser",
    "chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%ProgramFiles(x86)%\Google\Chrome\Application\chrome.exe",
    r"%LocalAppData%\Google\Chrome\Application\chrome.exe",
)


def find_browser(named: str = "") -> str | None:
    places = [str(Path(named).expanduser())] if named else map(os.path.expandvars, _USUAL_PLACES)
    return next(filter(None, map(shutil.which, places)), None)


def _read(session: Any, paused: dict[str, Any], limit: int) -> Reply | None:
    """The reply, up to a little past the limit, or None if it did not all come."""
    if "responseStatusCode" not in paused:
        return None
    status, content = paused["responseStatusCode"], bytearray()
    headers = {header["name"].lower(): header["value"] for header in paused["responseHeaders"]}
    if 300 <= status < 400:
        return Reply(status, headers, b"")
    stream = session.send("Fetch.takeResponseBodyAsStream", {"requestId": paused["requestId"]})["stream"]
    while len(content) <= limit:
        piece = session.send("IO.read", {"handle": stream, "size": 1 << 20})
        content += base64.b64decode(piece["data"]) if piece.get("base64Encoded") else piece["data"].encode()
        if piece["eof"]:
            declared = headers.get("content-length", "")
            if "content-encoding" not in headers and declared.isdecimal() and len(content) < int(declared):
                return None
            break
    return Reply(status, headers, bytes(content))


class BrowserClient(Client):
    """Each reply is taken before the browser shows it, so no script runs and nothing else is requested."""

    @cached_property
    def _running(self) -> ExitStack:
        return ExitStack()

    @cached_property
    def _context(self) -> Any:
        # These raise `Refused`, since no other league would fare better.
        try:
            from playwright.sync_api import Error, sync_playwright
        except ImportError as error:
            raise Refused(
                "browser = true needs Playwright. Install it with: uv sync --extra browser, or "
                'pip install ".[browser]".'
            ) from error
        program = find_browser(self.settings.browser_path)
        if program is None:
            raise Refused("Chrome or Chromium was not found. Set browser_path under [http] in xt.toml.")
        chromium = self._running.enter_context(sync_playwright()).chromium
        try:
            browser = chromium.launch(executable_path=program, headless=not self.settings.browser_window)
        except Error as error:
            raise Refused(
                f"{program} did not start ({error.message.splitlines()[0]}). "
                "Check browser_path and browser_window under [http] in xt.toml."
            ) from error
        return self._running.enter_context(closing(browser)).new_context()

    def __exit__(self, *details: object) -> None:
        super().__exit__(*details)
        self._running.close()

    def send(self, url: str, headers: Mapping[str, str], limit: int, progress: Progress | None) -> Reply:
        context = self._context
        from playwright.sync_api import Error

        replies: list[Reply | None] = []

        def take(paused: dict[str, Any]) -> None:
            with suppress(Error):
                replies.append(_read(session, paused, limit))
            with suppress(Error):
                session.send(
                    "Fetch.failRequest", {"requestId": paused["requestId"], "errorReason": "Aborted"}
                )

        # The visit always ends in an error: we abort it, or it times out.
        with suppress(Error), closing(context.new_page()) as page:
            page.set_extra_http_headers(dict(headers))
            session = context.new_cdp_session(page)
            session.on("Fetch.requestPaused", take)
            session.send("Fetch.enable", {"patterns": [{"requestStage": "Response"}]})
            page.goto(url, timeout=self.settings.timeout_seconds * 1000)
        if not replies or replies[0] is None:
            raise Unreachable(f"{url} timed out or was cut off. Check the connection and try again.")
        if len(replies[0].content) > limit:
            raise too_large(url, limit)
        return replies[0]
