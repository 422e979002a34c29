"""The next database, from its first copy to its publishing."""

from collections.abc import Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any

from xt_assets.orchestration.publishing.contents import contents, layout
from xt_assets.orchestration.publishing.dbt_project import Dbt, start_dbt
from xt_assets.orchestration.publishing.loading import load
from xt_assets.orchestration.state.freshness import Freshness
from xt_resources.storage.versions import Versions


@dataclass(frozen=True)
class Draft:
    lake: Freshness
    dbt: Dbt  # It waits in the draft's folder.
    copied: "Future[dict[str, Any]]"  # The `contents` of the database that was copied there, if one was.

    def publish(self, own: Mapping[str, str], *, every_season: bool = False) -> list[dict[str, Any]]:
        """Load the lake, build the marts and publish. Return what became of each of dbt's models and tests.

        `own` describes the tables of the user's own assets. With `every_season`, dbt redoes all its marts.
        """
        lake, folder, held = self.lake, self.dbt.folder, self.copied.result()
        if held.get("layout") != layout(lake):  # One of the user's own tables has come or gone since.
            held = {}
        has_lost_matches = load(lake, folder, held, own, every_season=every_season)
        if has_lost_matches:
            load(lake, folder, {}, own)
        results = self.dbt.build_marts()
        Versions(lake.home).publish(folder, contents(lake))
        return results


@contextmanager
def start_draft(lake: Freshness) -> Iterator[Draft]:
    """Start dbt and copy the current database, both in the background. What is not published is then removed."""
    versions = Versions(lake.home)
    with versions.draft() as folder, closing(start_dbt(folder)) as dbt, ThreadPoolExecutor(1) as thread:
        yield Draft(lake, dbt, thread.submit(versions.copy_current, folder, layout(lake)))
