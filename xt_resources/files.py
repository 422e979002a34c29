"""Writing files so that a reader, or a crash, never meets half of one.

Windows neither renames nor deletes a file that is open, so use `move` and `delete` for any that someone may be reading.
"""

import errno
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from hashlib import file_digest
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, TypeAlias
from uuid import uuid4

import xxhash

from xt_resources import system
from xt_resources.errors import FileInUse

if TYPE_CHECKING:
    from upath import UPath

# A place on this machine or in object storage. Use only the methods that both have.
Location: TypeAlias = "Path | UPath"

UNFINISHED = ".unfinished"
DRAFTS = f".{'[0-9a-f]' * 32}{UNFINISHED}"  # As a glob.
# This outlasts a virus scanner's look at a new file, and most queries.
SECONDS_TO_WAIT = 5.0


def _is_refusal(error: BaseException) -> bool:
    """Tell whether Windows may have refused because the file is open. Elsewhere, waiting would change nothing."""
    return system.IS_WINDOWS and isinstance(error, PermissionError)


def _holders(paths: tuple[Path, ...]) -> list[str]:
    """Name the programs that have one of these open, as far as this user may see them."""
    import psutil

    wanted = {path.resolve() for path in paths}
    return [
        f"{process.info['name']} (process {process.pid})"
        for process in psutil.process_iter(["name", "open_files"])
        if any(Path(file.path) in wanted for file in process.info["open_files"] or ())
    ]


def _when_free(change: Callable[[], object], *paths: Path) -> None:
    """Make a change to these files, waiting a little for their readers. Raise FileInUse if one stays."""
    try:
        change()
        return
    except OSError as error:
        if not _is_refusal(error):
            raise
    from tenacity import RetryError, Retrying, retry_if_exception, stop_after_delay, wait_exponential

    pauses = wait_exponential(0.01, max=0.5)
    try:
        Retrying(retry=retry_if_exception(_is_refusal), stop=stop_after_delay(SECONDS_TO_WAIT), wait=pauses)(
            change
        )
    except RetryError as error:
        path = next((each for each in reversed(paths) if each.exists()), paths[-1])
        if holders := _holders(paths):
            raise FileInUse(
                f"{path} is open in {' and '.join(holders)}. Close it there, and try again."
            ) from error
        raise FileInUse(
            f"{path} is open in another program, or is read-only. Close it, and try again."
        ) from error


def move(source: Path, target: Path) -> None:
    """Rename a file or a folder, in place of any file that is there. Between two disks, it is copied."""
    try:
        _when_free(lambda: source.replace(target), source, target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        shutil.move(source, target)


def delete(path: Location) -> None:
    """Delete a file, if it is there."""
    if isinstance(path, Path):
        _when_free(lambda: path.unlink(missing_ok=True), path)
    else:
        path.unlink(missing_ok=True)


def discard(draft: Path) -> None:
    """Delete a draft if that can be done now. A later build clears away any that stays."""
    with suppress(FileInUse):
        delete(draft)


def is_locked(file: Path) -> bool:
    """Tell whether a program keeps all others from even reading a file, as DuckDB's writers do on Windows."""
    if system.IS_WINDOWS:
        try:
            file.open("rb").close()
        except OSError as error:
            return _is_refusal(error)
    return False


def flush(file: Path) -> None:
    """Wait until a file is on the disk. Windows does that only for one that is open for writing."""
    with file.open("r+b") as content:
        os.fsync(content.fileno())


def scratch_folder(prefix: str = "xt-", inside: Path | None = None) -> "TemporaryDirectory[str]":
    """Make a temporary folder. On Windows, a file that is still open at the end is left behind, and fails nothing."""
    return TemporaryDirectory(prefix=prefix, dir=inside, ignore_cleanup_errors=system.IS_WINDOWS)


def draft_beside(path: Path) -> Path:
    """A name that no one else's file has, from which a rename to `path` stays on one disk."""
    system.check_name(path)
    return path.with_name(f".{uuid4().hex}{UNFINISHED}")


def replace_file(path: Location, content: bytes | memoryview, *, durable: bool = True) -> None:
    """Pass `durable=False` for what can be rebuilt, to save waiting for the disk."""
    if not isinstance(path, Path):
        path.write_bytes(bytes(content))  # An object appears whole or not at all.
        return
    draft = draft_beside(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    try:
        with draft.open("wb") as file:
            with suppress(OSError):  # Settings may hold a password, and so be private.
                shutil.copymode(path, draft)
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        move(draft, path)
    finally:
        discard(draft)


def read_file(path: Location) -> bytes:
    """From object storage in one request, where opening it would take two."""
    if isinstance(path, Path):
        return path.read_bytes()
    return bytes(path.fs.cat_file(path.path, start=0))  # With no start, its size would be asked for first.


def checksum(file: Path) -> str:
    """Return a digest of the file's bytes, without holding them all in memory."""
    with file.open("rb") as content:
        return file_digest(content, xxhash.xxh3_128).hexdigest()


def children(folder: Location) -> list[Location]:
    """What a folder holds, by name, without hidden files. A missing folder holds nothing."""
    if not folder.is_dir():
        return []
    return sorted((path for path in folder.iterdir() if not path.name.startswith(".")), key=lambda p: p.name)


def remove_unfinished(folder: Location) -> None:
    """Remove the drafts of writers that were killed. No one else may be writing there."""
    for draft in folder.rglob(DRAFTS) if isinstance(folder, Path) else ():
        discard(draft)


def remove_empty_folders(folder: Location) -> None:
    """Remove the folders under this one that hold no file. Object storage has none."""
    for path, _, _ in os.walk(folder, topdown=False) if isinstance(folder, Path) else ():
        if Path(path) != folder:
            with suppress(OSError):
                Path(path).rmdir()
