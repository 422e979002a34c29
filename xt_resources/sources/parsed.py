"""What was parsed of each league's latest season, so that a new round costs only its own matches."""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import NamedTuple

import msgspec
import polars as pl
import xxhash

from xt_resources.files import Location, read_file, replace_file
from xt_resources.sources.contract import Reading

_SEAL = 16  # Bytes of checksum, before the rest.


class _Kept(NamedTuple):
    version: str
    checksums: dict[int, str]
    frames: dict[str, bytes]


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

    def read(
        self, checksums: Callable[[], Mapping[int, str]], parse: Callable[[Collection[int]], Reading]
    ) -> Reading:
        """`checksums` gives that of each match's file, and `parse` reads some of the matches."""
        held, kept = checksums(), self._load()
        known = {match_id for match_id, _ in held.items() & kept.checksums.items()} if kept else set()
        reading = parse(held.keys() - known)
        if kept and known:
            earlier = Reading(**{name: pl.read_ipc(frame) for name, frame in kept.frames.items()})  # type: ignore[arg-type]
            reading = earlier.without(kept.checksums.keys() - known).joined(reading)
        if checksums() == held:  # Or else a file changed while it was being read.
            self._save(reading, held)
        return reading
