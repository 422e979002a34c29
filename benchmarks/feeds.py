"""Importing a season of a feed, over kloppy's own loading of it: `python -m benchmarks.feeds [matches]`.

A season is one of kloppy's samples under many ids. Times are CPU seconds in one process, start-up aside.
"""

import json
import sys
import time
import warnings
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

import kloppy
from kloppy import impect, statsperform, wyscout

from benchmarks.measure import ratio
from xt_resources.sources.contract import get_source
from xt_resources.sources.importing import import_files
from xt_resources.storage.home import Home

SAMPLES = Path(kloppy.__file__).parent / "tests/files"


def _with_id(name: str, old: str, new: str) -> bytes:
    return (SAMPLES / name).read_bytes().replace(old.encode(), new.encode())


def _opta(number: int) -> list[bytes]:
    names = (f"statsperform_event_{kind}.json" for kind in ("ma1", "ma3"))
    return [_with_id(name, "71pif9hi2vwzp6q0xzilyxst0", f"match{number}") for name in names]


def _wyscout(number: int) -> list[bytes]:
    return [_with_id("wyscout_events_v3.json", "5154199", str(6_000_000 + number))]


def _impect(number: int) -> list[bytes]:
    """Its events name no match, so each gets a home team of its own."""
    lineups, team = json.loads((SAMPLES / "impect_lineups.json").read_bytes()), 100 + number
    lineups["id"] = lineups["squadHome"]["id"] = team
    return [_with_id("impect_events.json", 'quadId": 1,', f'quadId": {team},'), json.dumps(lineups).encode()]


FEEDS: dict[str, tuple[Callable[[int], list[bytes]], Callable[..., object]]] = {
    "opta": (_opta, statsperform.load_event),
    "wyscout": (_wyscout, wyscout.load),
    "impect": (_impect, impect.load),
}


def _seconds(work: Callable[..., object], *arguments: object, **options: object) -> float:
    began = time.process_time()
    work(*arguments, **options)
    return time.process_time() - began


def feeds(folder: Path, matches: int = 380) -> None:
    warnings.simplefilter("ignore")
    for name, (files_of, load) in FEEDS.items():
        (season := folder / name).mkdir()
        loading = 0.0
        for number in range(matches):
            contents = files_of(number)
            paths = [season / f"{number}-{at}.json" for at in range(len(contents))]
            for path, content in zip(paths, contents, strict=True):
                path.write_bytes(content)
            loading += _seconds(load, *paths)
        home = Home(folder / f"{name}-home")
        importing = _seconds(import_files, home, name, [season])
        [partition] = home.raw(name).partitions()
        assert len(get_source(name).held(home, partition)) == matches
        reading = _seconds(get_source(name).read, home, partition)
        print(
            f"{matches} of {name}: kloppy {loading:.1f} s, import {importing:.1f} s, reading back {reading:.1f} s"
        )
        ratio("import, over kloppy's loading", importing / loading, 1.5)


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        feeds(Path(scratch), *map(int, sys.argv[1:2]))
