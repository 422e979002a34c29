"""One request at a time for each site, with a pause, among all of a user's processes and homes."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from filelock import FileLock

from xt_resources.storage.cache import cache_folder
from xt_resources.text import slug


@contextmanager
def turn(url: str, pause_seconds: float) -> Iterator[None]:
    site = urlsplit(url)
    last_request = cache_folder("sites") / slug(f"{site.hostname} {site.port or ''}")[:200]
    with FileLock(f"{last_request}.lock"):
        if last_request.exists():
            # The lower bound on `since` keeps a clock that was set back from stalling us.
            since = max(time.time() - last_request.stat().st_mtime, 0)
            time.sleep(max(pause_seconds - since, 0))
        last_request.touch()  # In case we are killed during the request.
        try:
            yield
        finally:
            last_request.touch()
