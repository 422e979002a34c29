import json
import time
from collections.abc import Iterator, Mapping
from typing import Any

import dagster as dg
from dagster_dbt import DagsterDbtTranslator, dbt_assets

from xt_assets.orchestration.dbt_project import build_marts, parsed_project
from xt_assets.orchestration.loading import contents, lake_tables, load, published_tables
from xt_assets.orchestration.session import Session
from xt_resources.storage.versions import Versions
from xt_resources.tables import parts


class Translator(DagsterDbtTranslator):
    def get_asset_key(self, dbt_resource_props: Mapping[str, Any]) -> dg.AssetKey:
        """A dbt source is the lake table that it was loaded from."""
        name = dbt_resource_props["name"]
        return dg.AssetKey(
            next((parts(table)[0].name for table in published_tables() if table.name == name), name)
        )

    def get_group_name(self, dbt_resource_props: Mapping[str, Any]) -> str:
        return "publish"


def marts_asset() -> dg.AssetsDefinition:
    manifest = json.loads((parsed_project() / "target" / "manifest.json").read_bytes())

    @dbt_assets(manifest=manifest, dagster_dbt_translator=Translator(), name="publish")
    def publish(context: dg.AssetExecutionContext, session: dg.ResourceParam[Session]) -> Iterator[Any]:
        with session.turn() as build, session.listener.progress("publish"):
            build.update_all()
            began = time.perf_counter()
            with Versions(build.home).draft(contents(build)) as folder:
                load(build, folder)
                results = build_marts(folder)
            for message in Versions(build.home).retire_old():
                session.listener.tell(message)
            session.seconds["publish"] += time.perf_counter() - began
        by_name = {manifest["nodes"][result["unique_id"]]["name"]: result for result in results}
        for name, result in by_name.items():
            if dg.AssetKey(name) in context.selected_asset_keys:
                yield dg.MaterializeResult(asset_key=name, metadata={"seconds": result["execution_time"]})
        for check in context.selected_asset_check_keys:
            passed = by_name[check.name]["status"] == "pass"
            yield dg.AssetCheckResult(passed=passed, asset_key=check.asset_key, check_name=check.name)

    # The marts are published in one file with every other table, so they wait for all of them.
    everything = {dg.AssetKey(source.name) for table in published_tables() for source in lake_tables(table)}
    return publish.map_asset_specs(
        lambda spec: (
            spec.replace_attributes(deps=sorted(everything)) if spec.key.path == ["coverage"] else spec
        )
    )
