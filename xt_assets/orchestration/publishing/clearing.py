"""Clearing away what was made from matches that the home no longer holds."""

from collections.abc import Callable

from xt_assets.orchestration.state.freshness import WHOLE, Freshness
from xt_assets.orchestration.state.graph import all_steps
from xt_assets.report.site import remove_report
from xt_resources.files import remove_empty_folders, remove_unfinished
from xt_resources.storage.lake import own_table
from xt_resources.storage.versions import Versions


def tidy_lake(lake: Freshness, own_names: list[str]) -> None:
    """Remove what a killed build left, league-seasons that `raw/` no longer holds, and assets that have gone."""
    files = lake.home.lake
    has_lost_a_season = False
    for table, partition in files.every_file(table for step in all_steps() for table in step.writes):
        if not lake.seasons or partition not in lake.expected(table):
            files.remove(table, partition)
            has_lost_a_season |= bool(partition.season) and partition not in lake.seasons
    for table in set(files.own_tables()) - set(map(own_table, own_names)):
        files.remove(table, WHOLE)
    for step in all_steps():
        lake.failures.forget(step.name, but_for=lake.due(step))
    # Not the imported matrices, one of which may be on its way in now.
    for folder in (files.root, *(lake.home.storage / "matrices" / each for each in ("kept", "training"))):
        remove_unfinished(folder)
    if has_lost_a_season:
        files.forget_caches()
        remove_empty_folders(files.root)  # They are named after leagues.


def clear_emptied_home(lake: Freshness, tell: Callable[[str], None]) -> None:
    """Remove the lake, the old databases and the site of a home whose last match has gone."""
    tidy_lake(lake, [])
    for message in Versions(lake.home).retire_all():
        tell(message)
    remove_report(lake.home)
