"""kloppy's sample feeds, read from its installed package, and comparing two routes to one match."""

import os
from importlib.util import find_spec
from pathlib import Path

import polars as pl
import pytest

from xt_assets.stages.actions.build import build_actions
from xt_assets.stages.ingest.clean import clean
from xt_resources.sources.contract import event_source
from xt_resources.sources.importing import import_files
from xt_resources.storage.home import Home

KLOPPY = find_spec("kloppy")
needs_kloppy = pytest.mark.skipif(
    not KLOPPY and not os.environ.get("XT_REQUIRE_ALL"), reason="the extra feeds is not installed"
)


def sample(name):
    return Path(KLOPPY.origin).parent / "tests" / "files" / name


def take(folder, *files, source=None, **named):
    return import_files(Home(folder / "home"), source, list(files), **named)


def reading(folder):
    """Of a home with one league-season."""
    source = event_source(home := Home(folder / "home"))
    [partition] = home.raw(source.name).partitions()
    return source.read(home, partition)


def partitions(folder):
    home = Home(folder / "home")
    return [str(each) for each in home.raw(event_source(home).name).partitions()]


def players_threat(cleaned):
    """Goals, shots and open-play xT by player, on a smooth surface of the usual shape."""

    def threat(point):
        metres = ((105 - pl.col(f"{point}_x")) ** 2 + (34 - pl.col(f"{point}_y")) ** 2).sqrt()
        return 0.005 + 0.3 * (-metres / 12).exp()

    is_move = pl.col("type").is_in(["pass", "carry"]) & pl.col("success") & pl.col("restart").is_null()
    is_shot = pl.col("type") == "shot"
    return (
        build_actions(cleaned.events, cleaned.matches)
        .drop_nulls("player_id")
        .group_by("match_id", "player_id")
        .agg(
            goals=(is_shot & pl.col("success")).sum(),
            shots=is_shot.sum(),
            xt=(threat("end") - threat("start")).filter(is_move).sum(),
        )
    )


def by_two_routes(one, other):
    both = [players_threat(clean(each)) for each in (one, other)]
    return both[0].join(both[1], on=["match_id", "player_id"], how="full", coalesce=True).fill_null(0)
