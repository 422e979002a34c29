"""Understat's match features, straight from a folder of saved files, for the contexG benchmarks."""

from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from xt_assets.stages.contexg.from_understat import understat_features
from xt_resources.sources.importing import take_files
from xt_resources.sources.understat.reading import read
from xt_resources.sources.understat.source import SOURCE
from xt_resources.sources.understat.store import UnderstatStore
from xt_resources.storage.home import Home


def features_in(folder: Path) -> pl.DataFrame:
    with TemporaryDirectory() as scratch:
        home = Home.locate(scratch).create()
        if problems := take_files(home, SOURCE, [folder]).problems:
            raise SystemExit(problems[0])
        raw, frames = home.raw(SOURCE.name), []
        for partition in raw.partitions():
            held = read(UnderstatStore(raw, partition))
            features = understat_features(held.matches, held.shots, held.appearances)
            frames.append(
                features.with_columns(league=pl.lit(partition.league), season=pl.lit(partition.season))
            )
    return pl.concat(frames)
