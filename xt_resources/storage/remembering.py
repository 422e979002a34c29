"""A build asks several times whether each file is whole, and in a large home one look means reading gigabytes."""

from collections.abc import Callable
from pathlib import Path
from typing import Generic, TypeVar

Found = TypeVar("Found")
_MOST_FILES = 200_000


class Remembered(Generic[Found]):
    """Looks again only at a file that has been written since. A new process starts afresh, and so finds bit rot."""

    def __init__(self, look: Callable[[Path], Found]) -> None:
        self._look = look
        self._found: dict[object, Found] = {}

    def __call__(self, file: Path) -> Found:
        status = file.stat()
        # Not by path, so that its folder may be renamed. A disk that does not number its files gives them all 0.
        key = status.st_dev, status.st_ino or file, status.st_size, status.st_mtime_ns, status.st_ctime_ns
        if len(self._found) > _MOST_FILES:
            self.forget()
        if (found := self._found.get(key)) is None:
            found = self._found[key] = self._look(file)
        return found

    def forget(self) -> None:
        self._found.clear()
