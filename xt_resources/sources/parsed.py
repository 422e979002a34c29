"""What was parsed of a league-season's matches, so that a new round costs only its own.

A source parses each match on its own into rows of some frames, and afterwards settles whatever spans matches. Losing
what is kept here costs only the time to parse them again.
"""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

import msgspec
import polars as pl
import xxhash

from xt_resources.code_version import code_version, digest
from xt_resources.competitions import Partition
from xt_resources.files import Location, read_file, replace_file
from xt_resources.storage.home import Home
from xt_resources.storage.raw import Raw

_SEAL = 16  # Bytes of checksum, before the rest.

Frames = dict[
    str, pl.DataFrame
]  # By name. Each has a `match_id`, which is the id that the match is stored under.
Parse = Callable[
    [Raw, Partition, list[int]], Frames
]  # Parses some of the matches, or none. The ids are in order.


class _Kept(NamedTuple):
    version: str  # Of the code that parses.
    checksums: dict[int, str]
    frames: dict[str, bytes]


def _load(file: Location, version: str) -> _Kept:
    with suppress(OSError, msgspec.DecodeError):
        content = memoryview(read_file(file))
        if content[:_SEAL] == xxhash.xxh3_128_digest(content[_SEAL:]):
            kept = msgspec.msgpack.decode(content[_SEAL:], type=_Kept)
            if kept.version == version:
                return kept
    return _Kept(version, {}, {})


def _save(file: Location, version: str, checksums: Mapping[int, str], frames: Frames) -> None:
    packed = {name: frame.write_ipc(None, compression="lz4").getvalue() for name, frame in frames.items()}
    content = msgspec.msgpack.encode(_Kept(version, dict(checksums), packed))
    with suppress(OSError):
        replace_file(file, xxhash.xxh3_128_digest(content) + content, durable=False)


def _by_match(frames: Frames) -> Frames:
    """Put the matches in the order of their ids, so that it makes no difference which were parsed first."""
    return {
        name: frame if frame["match_id"].is_sorted() else frame.sort("match_id", maintain_order=True)
        for name, frame in frames.items()
    }


class MatchParser(NamedTuple):
    """How a source parses its stored matches."""

    module: str  # All is parsed again when its code changes.
    parse: Parse
    # What a match's files are called, with `{}` for its id. The first is what makes it held.
    names: Sequence[str] = ("{}.json",)
    depends_on: object = None  # Whatever else the frames depend on.
    # Only each league's latest season is kept, unless the frames are small enough to keep them all.
    keeps_every_season: bool = False

    def _ids(self, raw: Raw, partition: Partition) -> set[int]:
        pattern = re.compile(r"(\d{1,18})".join(map(re.escape, self.names[0].split("{}"))))
        return {int(name[1]) for name in map(pattern.fullmatch, raw.names(partition)) if name}

    def _checksums(self, raw: Raw, partition: Partition, ids: Collection[int]) -> dict[int, str]:
        of_files = raw.checksums(partition)
        return {each: " ".join(of_files.get(name.format(each), "") for name in self.names) for each in ids}

    def read(self, home: Home, source: str, partition: Partition, left_out: Collection[int] = ()) -> Frames:
        """Give a league-season's frames, parsing only the matches that are new or changed since the last time."""
        raw = home.raw(source)
        ids = self._ids(raw, partition).difference(left_out)
        later = (each for each in raw.folders() if each.league == partition.league and each > partition)
        if home.is_scratch or (not self.keeps_every_season and any(map(raw.names, later))):
            return _by_match(self.parse(raw, partition, sorted(ids)))
        name = f"{partition.league}.{partition.season}" if self.keeps_every_season else partition.league
        file = home.storage / "lake" / ".parsed" / source / name
        version = digest(code_version(self.module), self.depends_on, partition)
        held, kept = self._checksums(raw, partition, ids), _load(file, version)
        known = [match_id for match_id, _ in held.items() & kept.checksums.items()]
        frames = self.parse(raw, partition, sorted(ids.difference(known)))
        for name, content in kept.frames.items() if known else ():
            earlier = pl.read_ipc(content).filter(pl.col("match_id").is_in(known))
            frames[name] = pl.concat([earlier, frames[name]], how="vertical_relaxed")
        frames = _by_match(frames)
        # A file may have changed while it was being read.
        if held != kept.checksums and held == self._checksums(raw, partition, ids):
            _save(file, version, held, frames)
        return frames
