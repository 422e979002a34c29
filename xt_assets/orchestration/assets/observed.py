"""What the steps read outside the lake, as observed assets: `raw/`, and their parts of `xt.toml`."""

from collections.abc import Iterator

import dagster as dg

from xt_assets.orchestration.history.partitions import LEAGUE_SEASONS
from xt_assets.orchestration.history.record import Record
from xt_assets.orchestration.state.freshness import WHOLE, Freshness
from xt_assets.orchestration.state.graph import all_steps
from xt_assets.stages.step import Step
from xt_resources.competitions import Partition
from xt_resources.storage.home import Home

HELD = dg.AssetKey(["raw", "league_seasons"])
# Dagster shows a stale partition only on that partition's page, so this makes `database` unsynced in the graph too.
EVERYTHING = dg.AssetKey(["home", "everything"])


def outside_key(step: Step) -> dg.AssetKey | None:
    """Name the observed asset of a step. Each has its own, so an edit makes stale only what it can change."""
    if step.lists:
        return dg.AssetKey(["raw", step.name.removeprefix("raw_")])
    return dg.AssetKey(["settings", step.name]) if step.volatile or step.depends_on else None


def outside_partition(step: Step, partition: Partition) -> Partition:
    """Return the partition of a step's observed asset. Settings are the same for every league-season."""
    return partition if step.lists else WHOLE


def _versions(lake: Freshness, step: Step) -> Iterator[tuple[Partition, str]]:
    for partition in lake.due(step) if step.lists else [WHOLE]:
        yield partition, str(lake.outside_version(step, partition))


def observe_all(record: Record, lake: Freshness) -> None:
    record.observed(HELD, WHOLE, lake.held_version)
    record.observed(EVERYTHING, WHOLE, lake.inputs_version())
    for step in all_steps():
        if key := outside_key(step):
            for partition, version in _versions(lake, step):
                record.observed(key, partition, version)


def _observable(home: Home, step: Step, key: dg.AssetKey) -> dg.SourceAsset:
    @dg.observable_source_asset(
        key=key,
        group_name="home",
        partitions_def=LEAGUE_SEASONS if step.lists else None,
        description=f"The files in `raw/` that `{step.name}` lists."
        if step.lists
        else f"What `{step.writes[0].name}` takes from `xt.toml`, `matrices/` or the date.",
    )
    def observe() -> dg.DataVersion | dg.DataVersionsByPartition:
        found = {"/".join(each): version for each, version in _versions(Freshness(Home(home.root)), step)}
        return dg.DataVersionsByPartition(found) if step.lists else dg.DataVersion(*found.values())

    return observe


def observed_assets(home: Home) -> list[dg.SourceAsset]:
    @dg.observable_source_asset(key=HELD, group_name="home", description="The league-seasons in `raw/`.")
    def held() -> dg.DataVersion:
        return dg.DataVersion(Freshness(Home(home.root)).held_version)

    @dg.observable_source_asset(
        key=EVERYTHING, group_name="home", description="All of `raw/` and the settings."
    )
    def everything() -> dg.DataVersion:
        return dg.DataVersion(Freshness(Home(home.root)).inputs_version())

    return [
        held,
        everything,
        *(_observable(home, step, key) for step in all_steps() if (key := outside_key(step))),
    ]
