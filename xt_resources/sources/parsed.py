"""What was parsed of each league's latest season, so that a new round costs only its own matches."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import NamedTuple

import msgspec
import polars as pl
import xxhash

from xt_resources.code_version import code_version, digest
from xt_resources.competitions import Partition
from xt_resources.files import Location, read_file, replace_file
from xt_resources.sources.contract import Reading
from xt_resources.storage.home import Home

_SEAL = 16  # Bytes of checksum, before the rest.


Checksums = Callable[[], Mapping[int, str]]  # Gives the checksum of each match's files.
Parse = Callable[[Collection[int]], Reading]  # Reads some of the matches, in the order of their ids.


class _Kept(NamedTuple):
    version: str
    checksums: dict[int, str]
    frames: dict[str, bytes]


def _by_match(frame: pl.DataFrame) -> pl.DataFrame:
    """Order the matches as one parse would. A name that one match lacks is taken from the first that has it."""
    return frame if frame["match_id"].is_sorted() else frame.sort("match_id", maintain_order=True)


class Parsed(NamedTuple):
    """For a source whose matches are read each on its own. Losing the file costs only the time to read them again."""

    file: Location
    version: str  # Of the code that parses.

    def _load(self) -> _Kept | None:
        with suppress(OSError, msgspec.DecodeError):
            content = memoryview(read_file(self.file))
            if content[:_SEAL] == xxhash.xxh3_128_digest(content[_SEAL:]):
                kept = msgspec.msgpack.decode(content[_SEAL:], type=_Kept)
                return kept if kept.version == self.version else None
        return None

    def _save(self, reading: Reading, checksums: Mapping[int, str]) -> None:
        frames = {
            name: frame.write_ipc(None, compression="lz4").getvalue()
            for name, frame in reading.frames.items()
        }
        content = msgspec.msgpack.encode(_Kept(self.version, dict(checksums), frames))
        with suppress(OSError):
            replace_file(self.file, xxhash.xxh3_128_digest(content) + content, durable=False)

    def read(self, checksums: Checksums, parse: Parse) -> Reading:
        held, kept = checksums(), self._load()
        known = {match_id for match_id, _ in held.items() & kept.checksums.items()} if kept else set()
        reading = parse(held.keys() - known)
        if kept and known:
            earlier = Reading(**{name: pl.read_ipc(frame) for name, frame in kept.frames.items()})  # type: ignore[arg-type]
            reading = earlier.without(kept.checksums.keys() - known).joined(reading)
            reading = Reading(**{name: _by_match(frame) for name, frame in reading.frames.items()})  # type: ignore[arg-type]
        if checksums() == held:  # Or else a file changed while it was being read.
            self._save(reading, held)
        return reading


def parse_new_matches(
    home: Home, source: str, partition: Partition, module: str, checksums: Checksums, parse: Parse
) -> Reading:
    """Read a league-season. Of a league's latest, parse only what is new since `module` last did."""
    raw = home.raw(source)
    later = (each for each in raw.folders() if each.league == partition.league and each > partition)
    if home.is_scratch or any(map(raw.names, later)):
        return parse(checksums())
    file = home.storage / "lake" / ".parsed" / source / partition.league
    return Parsed(file, digest(code_version(module), partition)).read(checksums, parse)
