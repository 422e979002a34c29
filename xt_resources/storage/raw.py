"""`raw/`: what was fetched or imported, as `<source>/<league>/<season>/<name>.zst`."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import xxhash
import zstandard

from xt_resources.competitions import Partition, find_season
from xt_resources.errors import XtError
from xt_resources.storage.files import Location, children, replace_file

SUFFIX = ".zst"


class DamagedRaw(XtError):
    pass


@dataclass(frozen=True)
class Raw:
    """One source's part of `raw/`. Files are named without their `.zst`."""

    root: Location

    def folder(self, partition: Partition) -> Location:
        return self.root.joinpath(*filter(None, partition))

    def path(self, partition: Partition, name: str) -> Location:
        return self.folder(partition) / (name + SUFFIX)

    def _folders(self) -> Iterator[Partition]:
        for league in children(self.root):
            for season in children(league):
                if find_season(season.name) == season.name:
                    yield Partition(league.name, season.name)

    def partitions(self, only: Partition | None = None) -> list[Partition]:
        return [partition for partition in ([only] if only else self._folders()) if self.names(partition)]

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

    def write(self, partition: Partition, name: str, content: bytes) -> bool:
        """Store `content` under the name. Returns False, and touches nothing, if it is already there."""
        packed = zstandard.ZstdCompressor(level=3, write_checksum=True).compress(content)
        path = self.path(partition, name)
        if path.exists() and path.read_bytes() == packed:
            return False
        replace_file(path, packed)
        return True

    def move(self, name: str, source: Partition, target: Partition) -> None:
        """File something under another league or season."""
        self.folder(target).mkdir(parents=True, exist_ok=True)
        self.path(source, name).rename(str(self.path(target, name)))

    def checksum(self, partition: Partition, name: str) -> str:
        """Of every stored byte, so that damage anywhere shows, and so does its repair."""
        path = self.path(partition, name)
        if not isinstance(path, Path):
            return str(path.fs.info(path.path)["ETag"])
        return xxhash.xxh3_128_hexdigest(path.read_bytes())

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
