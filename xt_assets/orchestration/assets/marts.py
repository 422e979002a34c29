"""dbt's models as asset specs, and its tests as their checks, read from the project's manifest."""

from collections.abc import Iterator
from graphlib import TopologicalSorter
from typing import Any

import dagster as dg

from xt_assets.orchestration.publishing.contents import database_version, lake_tables, published_tables

DATABASE = dg.AssetKey("database")


def _is_mart(node: dict[str, Any]) -> bool:
    return node["resource_type"] == "model" and node["config"]["materialized"] != "ephemeral"


def _reads(manifest: dict[str, Any], node: dict[str, Any]) -> Iterator[str]:
    """Name the marts and lake tables that a node reads, looking through staging models, which are never stored."""
    published = {table.name: table for table in published_tables()}
    for name in node["depends_on"]["nodes"]:
        if source := manifest["sources"].get(name):
            yield from (table.name for table in lake_tables(published[source["name"]]))
        elif _is_mart(parent := manifest["nodes"][name]):
            yield parent["name"]
        else:
            yield from _reads(manifest, parent)


def mart_specs(manifest: dict[str, Any]) -> dict[str, dg.AssetSpec]:
    """Describe the marts, keyed by dbt's id. Each comes after the marts that it reads."""
    version, order = database_version(), TopologicalSorter(manifest["parent_map"]).static_order()
    nodes = {id_: manifest["nodes"][id_] for id_ in order if id_ in manifest["nodes"]}
    return {
        id_: dg.AssetSpec(
            node["name"],
            description=f"{node['description']}\n\n```sql\n{node['raw_code']}\n```",
            group_name="publish",
            deps=sorted(set(_reads(manifest, node))),
            code_version=version,
            metadata={
                "dagster/column_schema": dg.TableSchema(
                    [
                        dg.TableColumn(name, column["data_type"] or "?", column["description"])
                        for name, column in node["columns"].items()
                    ]
                )
            },
            kinds={"dbt", "duckdb"},
        )
        for id_, node in nodes.items()
        if _is_mart(node)
    }


def check_specs(manifest: dict[str, Any]) -> dict[str, dg.AssetCheckSpec]:
    """Describe dbt's tests, keyed by its id. A test that is not of one mart is a check of the database."""
    marts = {id_: node["name"] for id_, node in manifest["nodes"].items() if _is_mart(node)}
    return {
        id_: dg.AssetCheckSpec(node["name"], asset=marts.get(node.get("attached_node"), DATABASE))
        for id_, node in manifest["nodes"].items()
        if node["resource_type"] == "test"
    }
