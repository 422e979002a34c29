"""What a database holds or would hold, as digests. They tell whether it needs publishing again."""

from functools import cache
from typing import Any

from xt_assets.orchestration.publishing.dbt_project import project_digest
from xt_assets.orchestration.state.freshness import WHOLE, Freshness
from xt_assets.orchestration.state.own_code import own_files
from xt_resources.code_version import code_version, digest, digest_files
from xt_resources.storage.versions import Versions
from xt_resources.tables import all_tables, extensions, parts, published_columns
from xt_resources.tables.schema import Scope, Table


def published_tables() -> list[Table]:
    return [table for table in all_tables() if table.published]


def lake_tables(table: Table) -> list[Table]:
    """List the lake tables whose rows or columns go into a published table."""
    return [*parts(table), *extensions(table)]


def slices(lake: Freshness, table: Table) -> dict[str, list[str]]:
    """Return the digests behind each slice of a table. A slice is a league-season, or else the whole table."""
    slices: dict[str, list[str]] = {}
    for source in lake_tables(table):
        for partition, stamp in lake.files(source).items():
            slices.setdefault(str(partition) if table.scope is Scope.SEASON else "", []).append(stamp.digest)
    return slices


@cache
def database_version() -> str:
    """Return the digest of the tables' declarations, the dbt project and the code that loads them."""
    declared = [(table, published_columns(table)) for table in published_tables()]
    return digest(declared, project_digest(), code_version(f"{__package__}.loading"))


def layout(lake: Freshness) -> str:
    """Return a digest of the database's shape. While it holds, the next can start as a copy of the current one."""
    own_file = lake.home.settings.assets.path(lake.home.root)
    own = [table.name for table in lake.home.lake.own_tables()]
    return digest(database_version(), own_file and digest_files(own_files(own_file)), own)


def contents(lake: Freshness) -> dict[str, Any]:
    """Describe what a database would hold if it were made from the lake as it stands."""
    own = {
        table.name: stamp.digest
        for table in lake.home.lake.own_tables()
        if (stamp := lake.stamp(table, WHOLE))
    }
    return {
        "layout": layout(lake),
        "tables": {table.name: slices(lake, table) for table in published_tables()},
        "own": own,
        "inputs": lake.inputs_version(),
    }


def is_published(lake: Freshness) -> bool:
    return Versions(lake.home).holds(contents(lake))
