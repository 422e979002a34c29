"""What all of a user's homes share, and can do without."""

import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import gettempdir

from filelock import FileLock
from platformdirs import user_cache_path

from xt_resources.errors import XtError
from xt_resources.files import flush, move, scratch_folder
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


def made_once(name: str, version: str, main_file: str, make: Callable[[Path], None]) -> Path:
    """Return the folder that `make` filled for this version. It is made again if its main file has gone."""
    kept = cache_folder(name)
    folder = kept / f"{name}-{version}"
    with FileLock(kept / f"{name}.lock"):
        if not (folder / main_file).exists():
            with scratch_folder(inside=kept) as scratch:
                (draft := Path(scratch) / name).mkdir()
                make(draft)
                # Every home is given a copy, so a power cut must not leave half a file.
                for file in filter(Path.is_file, draft.rglob("*")):
                    flush(file)
                shutil.rmtree(folder, ignore_errors=True)
                move(draft, folder)
    return folder
