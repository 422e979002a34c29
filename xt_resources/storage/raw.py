"""`raw/`: what was fetched or imported, as `<source>/<league>/<season>/<name>.zst`."""

import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import xxhash
import zstandard

from xt_resources.competitions import Partition, find_season
from xt_resources.errors import XtError
from xt_resources.files import Location, children, delete, move, replace_file
from xt_resources.storage.remembering import Remembered

SUFFIX = ".zst"
# A file of so many bytes, such as a season of Wyscout's events, is packed on every core and at the quickest
# level, which also packs it smaller.
_SHARED_OUT_FROM = 50_000_000


class DamagedRaw(XtError):
    pass


@Remembered
def _checksum(file: Path) -> str:
    return xxhash.xxh3_128_hexdigest(file.read_bytes())


def _version(status: os.stat_result) -> str:
    return f"{status.st_size}-{status.st_mtime_ns}-{status.st_ctime_ns}"


@dataclass(frozen=True)
class Raw:
    """One source's part of `raw/`. Files are named without their `.zst`."""

    root: Location
    is_durable: bool = True  # Whether a write waits for the disk.

    def folder(self, partition: Partition) -> Location:
        return self.root.joinpath(*filter(None, partition))

    def path(self, partition: Partition, name: str) -> Location:
        return self.folder(partition) / (name + SUFFIX)

    def _folders(self) -> Iterator[Partition]:
        for league in children(self.root):
            for season in children(league):
                if find_season(season.name) == season.name:
                    yield Partition(league.name, season.name)

    def folders(self) -> list[Partition]:
        """The league-seasons that have a folder, which may be empty."""
        return list(self._folders())

    def partitions(self, only: Partition | None = None) -> list[Partition]:
        return [partition for partition in ([only] if only else self.folders()) if self.names(partition)]

    def is_empty(self) -> bool:
        return not any(map(self.names, self._folders()))

    def names(self, partition: Partition) -> list[str]:
        files = children(self.folder(partition))
        return [file.name.removesuffix(SUFFIX) for file in files if file.name.endswith(SUFFIX)]

    def holds(self, partition: Partition, name: str) -> bool:
        return self.path(partition, name).exists()

    def read(self, partition: Partition, name: str) -> bytes:
        try:
            return zstandard.decompress(self.path(partition, name).read_bytes())
        except zstandard.ZstdError as error:
            raise DamagedRaw(f"the stored {name}{SUFFIX} is damaged; import or fetch it again") from error

    def sound(self, partition: Partition, name: str) -> bytes | None:
        """Read a file, or give None if it is missing or damaged, so that a new copy can take its place."""
        with suppress(DamagedRaw, FileNotFoundError):
            return self.read(partition, name)
        return None

    def write(self, partition: Partition, name: str, content: bytes) -> bool:
        """Store `content` under the name. Returns False, and touches nothing, if it is already there."""
        level, threads = (1, -1) if len(content) > _SHARED_OUT_FROM else (3, 0)
        packed = zstandard.ZstdCompressor(level=level, write_checksum=True, threads=threads).compress(content)
        path = self.path(partition, name)
        if path.exists() and path.read_bytes() == packed:
            return False
        replace_file(path, packed, durable=self.is_durable)
        return True

    def move(
        self,
        name: str,
        source: Partition,
        target: Partition,
        *,
        into: "Raw | None" = None,
        new_name: str = "",
    ) -> None:
        """File something under another league, season or name, here or elsewhere in the same storage."""
        into = into or self
        into.folder(target).mkdir(parents=True, exist_ok=True)
        old, new = self.path(source, name), into.path(target, new_name or name)
        if not isinstance(old, Path) or not isinstance(new, Path):
            old.rename(str(new))
        elif old.stat().st_dev == new.parent.stat().st_dev:
            move(old, new)
        else:  # `raw/` may be a link to another disk.
            replace_file(new, old.read_bytes())
            delete(old)

    def copy(self, partition: Partition, name: str, into: "Raw") -> None:
        replace_file(into.path(partition, name), self.path(partition, name).read_bytes())

    def delete(self, partition: Partition, name: str) -> None:
        delete(self.path(partition, name))

    def version(self, partition: Partition, name: str) -> str:
        """Changes when the file is written, and is known without reading it."""
        path = self.path(partition, name)
        return _version(path.stat()) if isinstance(path, Path) else self.checksum(partition, name)

    def versions(self, partition: Partition) -> dict[str, str]:
        folder = self.folder(partition)
        if not folder.is_dir():
            return {}
        if not isinstance(folder, Path):
            return self.checksums(partition)
        with os.scandir(folder) as files:
            return {
                file.name.removesuffix(SUFFIX): _version(file.stat())
                for file in files
                if file.name.endswith(SUFFIX) and not file.name.startswith(".")
            }

    def checksum(self, partition: Partition, name: str) -> str:
        """Of every stored byte, so that damage anywhere shows, and so does its repair."""
        path = self.path(partition, name)
        if not isinstance(path, Path):
            return str(path.fs.info(path.path)["ETag"])
        return _checksum(path)

    def checksums(self, partition: Partition) -> dict[str, str]:
        """Of every file, by name. Object storage gives them all in one listing."""
        folder = self.folder(partition)
        if isinstance(folder, Path):
            return {name: self.checksum(partition, name) for name in self.names(partition)}
        listed = {Path(file["name"]).name: file for file in folder.fs.ls(folder.path, detail=True)}
        return {
            name.removesuffix(SUFFIX): str(file["ETag"])
            for name, file in listed.items()
            if name.endswith(SUFFIX)
        }
