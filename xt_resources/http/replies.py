"""What a site's reply means."""

import time
from collections.abc import Mapping
from dataclasses import dataclass
from email.utils import mktime_tz, parsedate_tz

from xt_resources.errors import Refused, XtError

_BLOCK_PAGE_WORDS = (b"just a moment...", b"you have been blocked", b"incapsula incident id")


class Blocked(Refused):
    """The site turns this client away. A source may give its own advice after the cause."""

    def __init__(self, cause: str) -> None:
        super().__init__(cause)
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.cause} Try later, or save the files and use xt import."


class NotFound(XtError):
    """The site has no such page."""


class Unreachable(XtError):
    """No whole reply came, even after retries. It may work later."""


@dataclass(frozen=True)
class Reply:
    status: int
    headers: Mapping[str, str]  # Looked up in lower case.
    content: bytes

    @property
    def retry_after(self) -> float:
        """The seconds that the site asks us to wait, or 0."""
        asked = self.headers.get("retry-after", "").strip()
        if asked.replace(".", "", 1).isdecimal():
            return float(asked)
        reset = self.headers.get("x-ratelimit-reset", "")  # GitHub's way, in seconds since 1970.
        if not asked and self.headers.get("x-ratelimit-remaining") == "0" and reset.isdecimal():
            return max(float(reset) - time.time(), 0)
        try:
            moment = parsedate_tz(asked)
            return max(mktime_tz(moment) - time.time(), 0) if moment else 0
        except (ValueError, OverflowError):
            return 0


def is_block_page(content: bytes) -> bool:
    """Block pages are small and may come with status 200. A real page may say the same words in passing."""
    if len(content) > 200_000 or content.lstrip().startswith((b"{", b"[")):
        return False
    page = content.lower()
    return any(words in page for words in _BLOCK_PAGE_WORDS)


def too_large(url: str, limit: int) -> XtError:
    return XtError(
        f"The reply from {url} is over the limit of {limit / 1e6:g} MB. Check base_url in xt.toml."
    )
