"""The files that a user brings, found in folders and archives. Nothing is unpacked to disk."""

import bz2
import gzip
import io
import lzma
import os
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

import zstandard

from xt_resources.errors import XtError
from xt_resources.sources.kinds import HEAD_BYTES

MB = 1_000_000
MAX_ARCHIVE_DEPTH = 3
MAX_ARCHIVE_FILES = 100_000
# An archive may unpack to whichever is more. Real matches shrink by a factor of 15 to 40.
MAX_UNPACKED_BYTES = 2_000 * MB
MAX_UNPACKED_RATIO = 200
MAX_INNER_ZIP_BYTES = 300 * MB
MAX_TAR_NAME_LETTERS = 30_000_000

_CLUTTER = {"__macosx", "thumbs.db", "desktop.ini", "__pycache__"}
_SHORT_SUFFIXES = {".tgz": ".gz", ".tbz2": ".bz2", ".txz": ".xz", ".tzst": ".zst"}
_DECOMPRESSORS: dict[str, Callable[[Any], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
    ".zst": lambda file: zstandard.ZstdDecompressor().stream_reader(file, read_across_frames=True),
}
_DAMAGE = (
    *(EOFError, OSError, ValueError, OverflowError, MemoryError, RuntimeError),
    *(zlib.error, lzma.LZMAError, zstandard.ZstdError, zipfile.BadZipFile, tarfile.TarError),
)


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        cause = getattr(error, "strerror", None)
        raise XtError(
            f"it cannot be read ({cause})" if cause else f"it is damaged or cut off ({error})"
        ) from error


@dataclass
class _Allowance:
    """What one archive on disk may unpack to, with all that is nested in it."""

    size: int
    unpacked: int = 0
    files: int = 0

    def spend(self, unpacked: int = 0, files: int = 0) -> None:
        self.unpacked += unpacked
        self.files += files
        if self.files > MAX_ARCHIVE_FILES:
            raise XtError(
                f"the archive holds over {MAX_ARCHIVE_FILES:,} files; unpack it and import the folder"
            )
        self.check(self.unpacked)

    def check(self, unpacked: int) -> None:
        if unpacked > (most := max(MAX_UNPACKED_BYTES, MAX_UNPACKED_RATIO * self.size)):
            raise XtError(f"the archive unpacks to over {most // MB:,} MB, more than matches would")


class _Stream:
    """Unpacked bytes, counted. It goes back by starting again, and holds little in memory."""

    def __init__(self, start: Callable[[], Any], allowance: _Allowance | None = None, step: int = MB) -> None:
        self.start, self.allowance, self.step = start, allowance, step
        self.file = start()
        self.position = self.furthest = 0
        self.last_read = b""

    def read(self, size: int) -> bytes:
        if not 0 <= size <= 2 * MB:  # Files are read in pieces, so only a tar's header can ask for more.
            raise ValueError("a header is too large")
        pieces = []
        while size > 0 and (piece := self.file.read(min(size, self.step))):
            pieces.append(piece)
            size -= len(piece)
            self.position += len(piece)
            if self.allowance and self.position > self.furthest:
                self.allowance.spend(self.position - self.furthest)
                self.furthest = self.position
        self.last_read = b"".join(pieces)
        return self.last_read

    def seek(self, target: int) -> int:
        if target < self.position:
            self.close()
            self.file, self.position = self.start(), 0
        while self.position < target and self.read(min(target - self.position, MB)):
            pass
        return self.position

    def tell(self) -> int:
        return self.position

    def seekable(self) -> bool:
        return True

    def close(self) -> None:
        self.file.close()

    def __del__(self) -> None:
        if hasattr(self, "file"):
            self.close()


@dataclass(frozen=True)
class Incoming:
    """A file. It can be read at any time, but in a tar archive only the order of the walk is quick."""

    label: str  # For messages.
    name: str  # Without .gz and the like.
    folders: tuple[str, ...]  # Enclosing folders and archives (without their suffixes), innermost first.
    size: int  # For a .gz and the like, the packed size.
    open: Callable[[], Any] = field(repr=False, compare=False)

    def read(self, limit: int) -> bytes:
        """The error's message is a cause, to put after the label."""
        content = io.BytesIO()
        with explained(), closing(self.open()) as file:
            while max(content.tell(), self.size) <= limit and (piece := file.read(MB)):
                content.write(piece)
        if max(content.tell(), self.size) > limit:
            raise XtError(f"it is over the limit of {limit / MB:g} MB")
        return content.getvalue()

    def head(self) -> bytes:
        """Enough of the beginning to tell what the file is."""
        with explained(), closing(self.open()) as file:
            return bytes(file.read(HEAD_BYTES))


def _is_clutter(name: str) -> bool:
    return (name.startswith(".") and name not in (".", "..")) or name.lower() in _CLUTTER


# A member's path, its size, and how to open it.
_Members = Iterator[tuple[str, int, Callable[[], Any]]]


def _zip_members(file: Any, allowance: _Allowance) -> _Members:
    archive = zipfile.ZipFile(file)
    members = sorted(archive.infolist(), key=lambda member: member.header_offset)
    if any(member.flag_bits & 1 for member in members):
        raise XtError("it has a password; unpack it and import the folder")
    # Each file's size is declared and held to, so a bomb is known before any of it is read.
    allowance.spend(sum(member.file_size for member in members), len(members))

    def start(member: zipfile.ZipInfo) -> Any:
        opened: Any = archive.open(member)
        opened.MIN_READ_SIZE = 64
        return opened

    for member in members:
        # zipfile bounds its output only for deflate, so other methods are fed a little at a time.
        step = MB if member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) else 64
        if not member.filename.endswith(("/", "\\")):
            yield member.filename, member.file_size, partial(_Stream, partial(start, member), step=step)


def _tar_members(file: Any, allowance: _Allowance) -> _Members:
    archive, letters = tarfile.TarFile(fileobj=file), 0
    while member := archive.next():
        # tarfile remembers every member, so what each one holds is emptied or counted.
        member.pax_headers = {}
        letters += sum(map(len, (member.name, member.linkname, member.uname, member.gname)))
        if letters > MAX_TAR_NAME_LETTERS:
            raise ValueError("its headers are too large")
        if member.size < 0:
            raise ValueError("a file's size is negative")
        if member.issparse():
            raise XtError("it holds a sparse file; unpack it and import the folder")
        allowance.spend(files=1)
        allowance.check(member.size)
        if member.isfile():
            yield member.name, member.size, partial(archive.extractfile, member)
    # tarfile also stops at a broken header, which would lose the rest in silence. A true end is an empty block.
    if file.last_read != bytes(tarfile.BLOCKSIZE):
        raise ValueError("a header is broken or missing")
    while file.read(MB):  # The checksum of a .gz comes last.
        pass


def _unpack(file: Incoming, allowance: _Allowance, depth: int, problems: list[str]) -> Iterator[Incoming]:
    stem, suffix = PurePosixPath(file.name).stem, PurePosixPath(file.name).suffix.lower()
    if suffix in _SHORT_SUFFIXES:
        stem, suffix = f"{stem}.tar", _SHORT_SUFFIXES[suffix]
    is_on_disk = depth == 0 and suffix not in _DECOMPRESSORS
    if suffix in _DECOMPRESSORS:
        packed, decompress = file.open, _DECOMPRESSORS[suffix]
        file = replace(file, name=stem, open=lambda: _Stream(lambda: decompress(packed()), allowance))
        stem, suffix = PurePosixPath(stem).stem, PurePosixPath(stem).suffix.lower()
    if suffix not in (".zip", ".tar"):
        yield file
        return
    if depth == MAX_ARCHIVE_DEPTH:
        problems.append(f"{file.label}: archives are nested over {MAX_ARCHIVE_DEPTH} deep; unpack it first.")
        return
    try:
        with explained():
            if suffix == ".tar":
                members = _tar_members(_Stream(file.open), allowance)
            elif is_on_disk:
                members = _zip_members(file.open(), allowance)
            else:  # A zip is read from its end, which a stream can reach only slowly.
                members = _zip_members(io.BytesIO(file.read(MAX_INNER_ZIP_BYTES)), allowance)
            for path, size, start in members:
                parts = [part for part in path.replace("\\", "/").split("/") if part not in ("", ".", "..")]
                if parts and not any(map(_is_clutter, parts)):
                    folders = (*reversed(parts[:-1]), stem, *file.folders)
                    member = Incoming(f"{file.label}/{'/'.join(parts)}", parts[-1], folders, size, start)
                    yield from _unpack(member, allowance, depth + 1, problems)
    except XtError as error:
        problems.append(f"{file.label}: {error}.")


def walk(paths: Iterable[Path], problems: list[str]) -> Iterator[Incoming]:
    """Every file in and under the paths, in a fixed order. What cannot be opened is added to `problems`."""
    seen: set[tuple[int, int]] = set()
    waiting = list(paths)[::-1]
    while waiting:
        path = waiting.pop()
        try:
            status = path.stat()
            if path.is_dir():
                if (status.st_dev, status.st_ino) not in seen:
                    seen.add((status.st_dev, status.st_ino))
                    # A home inside the folder holds nothing new.
                    inside = (p for p in path.iterdir() if not os.path.exists(p / "xt.toml"))  # noqa: PTH110
                    waiting += sorted((p for p in inside if not _is_clutter(p.name)), reverse=True)
            elif path.is_file():
                folders = Path(os.path.abspath(path)).parts[-2:0:-1]  # noqa: PTH100 (links keep their names)
                file = Incoming(str(path), path.name, folders, status.st_size, partial(path.open, "rb"))
                yield from _unpack(file, _Allowance(status.st_size), 0, problems)
            else:
                problems.append(f"{path}: it is not a file or a folder.")
        except OSError as error:
            problems.append(f"{path}: it cannot be read ({error.strerror}).")
