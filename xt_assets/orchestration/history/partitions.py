"""One partition for each league-season that is held or is to be fetched, such as `premier-league/2022-23`.

They are dynamic, so a new season needs no reload, and have one dimension, since a range over leagues and seasons would
be a rectangle with pairs that do not exist. A table held by league is unpartitioned, which lets one job span the graph.
"""

import dagster as dg

from xt_assets.orchestration.state.fetching import league_seasons
from xt_resources.competitions import Partition
from xt_resources.storage.home import Home

NAME = "league_seasons"
LEAGUE_SEASONS = dg.DynamicPartitionsDefinition(name=NAME)
_ONLY = "dagster/partition"
_FIRST, _LAST = "dagster/asset_partition_range_start", "dagster/asset_partition_range_end"


def partition_key(partition: Partition) -> str | None:
    return "/".join(partition) if partition.season else None


def update_partitions(instance: dg.DagsterInstance, home: Home) -> None:
    wanted = ["/".join(each) for each in league_seasons(home)]
    instance.add_dynamic_partitions(NAME, wanted)
    for key in set(instance.get_dynamic_partitions(NAME)) - set(wanted):
        instance.delete_dynamic_partition(NAME, key)


def every_partition(instance: dg.DagsterInstance) -> dict[str, str]:
    """Return the tags that make one run cover every partition."""
    keys = instance.get_dynamic_partitions(NAME)
    return {_FIRST: keys[0], _LAST: keys[-1]} if keys else {}


def seasons_of(instance: dg.DagsterInstance, run: dg.DagsterRun) -> list[Partition]:
    """Return the league-seasons that a run names. A run of checks, or of unpartitioned assets, names none."""
    keys = [run.tags[_ONLY]] if _ONLY in run.tags else []
    if _FIRST in run.tags:
        keys = list(instance.get_dynamic_partitions(NAME))
        keys = keys[keys.index(run.tags[_FIRST]) : keys.index(run.tags[_LAST]) + 1]
    return [Partition(*key.split("/")) for key in keys]
