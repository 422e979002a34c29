"""What was parsed of a league-season's matches, so that a new round costs only its own.

A source parses each match on its own into rows of some frames, and afterwards settles whatever spans matches. Losing
what is kept here costs only the time to parse them again.
"""

from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import NamedTuple

import msgspec
import polars as pl
import xxhash

from xt_resources.code_version import code_version, digest
from xt_resources.competitions import Partition
from xt_resources.files import Location, read_file, replace_file
from xt_resources.storage.home import Home

_SEAL = 16  # Bytes of checksum, before the rest.

Frames = dict[
    str, pl.DataFrame
]  # By name. Each has a `match_id`, which is the id that the match is stored under.
Checksums = Callable[[], Mapping[int, str]]  # Gives the checksum of each match's files.
Parse = Callable[[Collection[int]], Frames]  # Parses some of the matches, or none.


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


def _brought_up_to_date(file: Location, version: str, checksums: Checksums, parse: Parse) -> Frames:
    held, kept = checksums(), _load(file, version)
    known = [match_id for match_id, _ in held.items() & kept.checksums.items()]
    frames = parse(held.keys() - known)
    for name, content in kept.frames.items() if known else ():
        earlier = pl.read_ipc(content).filter(pl.col("match_id").is_in(known))
        frames[name] = pl.concat([earlier, frames[name]], how="vertical_relaxed")
    frames = _by_match(frames)
    if held != kept.checksums and checksums() == held:  # Unless a file changed while it was being read.
        _save(file, version, held, frames)
    return frames


def parse_new_matches(
    home: Home,
    source: str,
    partition: Partition,
    module: str,
    checksums: Checksums,
    parse: Parse,
    *,
    every_season: bool = False,
) -> Frames:
    """Give a league-season's frames, parsing only the matches that are new or changed since `module` last did.

    Only each league's latest season is kept, unless the frames are small enough to keep for `every_season`.
    """
    raw = home.raw(source)
    later = (each for each in raw.folders() if each.league == partition.league and each > partition)
    if home.is_scratch or (not every_season and any(map(raw.names, later))):
        return _by_match(parse(checksums()))
    name = f"{partition.league}.{partition.season}" if every_season else partition.league
    file = home.storage / "lake" / ".parsed" / source / name
    return _brought_up_to_date(file, digest(code_version(module), partition), checksums, parse)
