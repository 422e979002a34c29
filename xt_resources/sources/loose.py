"""Reading matches with no home: files, other libraries' frames, and kloppy's datasets."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from xt_resources.competitions import Partition
from xt_resources.errors import UsageError, XtError
from xt_resources.files import scratch_folder
from xt_resources.sources.contract import EventSource, LooseSeason, event_source
from xt_resources.sources.importing import import_files
from xt_resources.sources.placing import UNKNOWN
from xt_resources.storage.home import Home


class LooseMatches(NamedTuple):
    seasons: list[LooseSeason]
    notices: list[str]
    problems: list[str]  # The files that could not be read, each with its cause.


def _library(given: object) -> str:
    """Name the library that an object, or the class that it extends, comes from. None of them is imported."""
    libraries = (kind.__module__.split(".")[0] for kind in type(given).__mro__)
    return next((name for name in libraries if name in ("pandas", "polars", "kloppy")), "")


def _as_file(given: Any, file: Path) -> Path:
    """Save a frame as its library would, so that the readers of such files serve for it too."""
    if isinstance(given, str | os.PathLike):
        return Path(given).expanduser()
    library = _library(given)
    if library == "pandas" and hasattr(given, "columns"):
        # soccerdata keeps the league, the season and the game in the index.
        given.to_csv(file := file.with_suffix(".csv"), index=any(given.index.names))
    elif library == "polars" and hasattr(given, "lazy"):
        given.lazy().collect().write_parquet(file := file.with_suffix(".parquet"))
    elif library == "kloppy" and hasattr(given, "events"):
        # kloppy keeps StatsBomb's own record of each event, and makes several events of some records.
        records = {each.raw_event["id"]: each.raw_event for each in given.events if each.raw_event}
        name = str(given.metadata.game_id or "")
        file = file.with_name(f"{name}.json") if name.isdecimal() else file.with_suffix(".json")
        file.write_bytes(msgspec.json.encode(sorted(records.values(), key=lambda each: each["index"])))
    else:
        raise UsageError(
            f"A path, a pandas or Polars frame or a kloppy event dataset is needed, not {type(given).__name__}."
        )
    return file


def _is_general_dataset(given: Any) -> bool:
    is_dataset = _library(given) == "kloppy" and hasattr(given, "events")
    return is_dataset and given.metadata.provider.name != "STATSBOMB"


def _from_datasets(datasets: Sequence[Any], partition: Partition) -> LooseMatches:
    from xt_resources.sources.feeds.datasets import provider_of, read_datasets

    provider = provider_of(datasets[0])
    season = LooseSeason(
        partition, partial(read_datasets, datasets, partition), provider, f"Data: {provider.title()}."
    )
    notice = "kloppy's model leaves out some of what the provider records. Its files give the fuller reading."
    return LooseMatches([season], [notice], [])


@contextmanager
def read_loosely(
    given: Sequence[Any], source: str | None = None, league: str | None = None, season: str | None = None
) -> Iterator[LooseMatches]:
    """Import into a home that lasts only as long as the block, so that every rule of an import holds here too."""
    if not given:
        raise UsageError("There is nothing to read.")
    if datasets := [each for each in given if _is_general_dataset(each)]:
        if len(datasets) < len(given) or len({each.metadata.provider for each in datasets}) > 1:
            raise UsageError("Read one provider's kloppy datasets at a time, and files apart from them.")
        yield _from_datasets(datasets, Partition(league or UNKNOWN.league, season or UNKNOWN.season))
        return
    with scratch_folder("xt-read-") as folder:
        home = Home(Path(folder, "home"), is_scratch=True)
        paths = [_as_file(each, Path(folder, f"frame-{'x' * at}")) for at, each in enumerate(given)]
        report = import_files(home, source, paths, league, season, is_kept=False)
        notices, problems = (
            [line.replace(f"{folder}{os.sep}", "") for line in lines]
            for lines in (report.notices, report.problems)
        )
        if not report.matches:
            raise XtError(" ".join(problems[:3] or notices[-1:]))
        if not isinstance(provider := event_source(home), EventSource):
            raise UsageError("These files have shots or results, but no events to make actions of.")
        seasons = [
            LooseSeason(
                each, partial(provider.read, home, each), provider.name, provider.credit_for(home, each)
            )
            for each in home.raw(provider.name).partitions()
        ]
        yield LooseMatches(seasons, notices, problems)
