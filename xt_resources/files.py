"""Writing files so that a reader, or a crash, never meets half of one."""

import os
import shutil
from contextlib import suppress
from hashlib import file_digest
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias
from uuid import uuid4

import xxhash

if TYPE_CHECKING:
    from upath import UPath

# A place on this machine or in object storage. Use only the methods that both have.
Location: TypeAlias = "Path | UPath"

UNFINISHED = ".unfinished"
DRAFTS = f".{'[0-9a-f]' * 32}{UNFINISHED}"  # As a glob.


def draft_beside(path: Path) -> Path:
    """A name that no one else's file has, from which a rename to `path` stays on one disk."""
    return path.with_name(f".{uuid4().hex}{UNFINISHED}")


def replace_file(path: Location, content: bytes | memoryview, *, durable: bool = True) -> None:
    """Pass `durable=False` for what can be rebuilt, to save waiting for the disk."""
    if not isinstance(path, Path):
        path.write_bytes(bytes(content))  # An object appears whole or not at all.
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = draft_beside(path)
    try:
        with draft.open("wb") as file:
            with suppress(OSError):  # Settings may hold a password, and so be private.
                shutil.copymode(path, draft)
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def read_file(path: Location) -> bytes:
    """From object storage in one request, where opening it would take two."""
    return path.read_bytes() if isinstance(path, Path) else bytes(path.fs.cat_file(path.path))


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
        draft.unlink(missing_ok=True)


def remove_empty_folders(folder: Location) -> None:
    """Remove the folders under this one that hold no file. Object storage has none."""
    for path, _, _ in os.walk(folder, topdown=False) if isinstance(folder, Path) else ():
        if Path(path) != folder:
            with suppress(OSError):
                Path(path).rmdir()
