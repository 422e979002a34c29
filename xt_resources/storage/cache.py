"""What all of a user's homes share, and can do without."""

import os
from contextlib import suppress
from pathlib import Path
from tempfile import gettempdir

from platformdirs import user_cache_path

from xt_resources.errors import XtError
from xt_resources.system import user_id


def cache_folder(name: str) -> Path:
    """In the user's cache or, where $HOME is read-only, among the temporary files."""
    folder = user_cache_path("expected-threat") / name
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        if os.access(folder, os.W_OK):
            return folder
    spare = Path(gettempdir(), f"expected-threat-{user_id()}-{name}")
    spare.mkdir(mode=0o700, exist_ok=True)
    if spare.lstat().st_uid != user_id():
        raise XtError(f"{folder} cannot be written to. Set XDG_CACHE_HOME to a folder that can.")
    return spare
