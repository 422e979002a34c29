import json
import shutil
import time
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import dagster as dg
from dagster_dbt import DagsterDbtTranslator, DbtCliResource, dbt_assets

from xt_assets.pipeline.session import Session
from xt_assets.publish.database import contents, lake_tables, load, published_tables
from xt_assets.publish.project import DBT, parsed_project
from xt_assets.publish.versions import Versions
from xt_resources.errors import XtError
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


def _run_dbt(folder: Path, manifest: Mapping[str, Any]) -> list[Any]:
    """Always the whole project, whatever was selected, so that no mart is left behind the tables."""
    shutil.copytree(parsed_project(), folder, dirs_exist_ok=True)
    dbt = DbtCliResource(project_dir=str(folder), profiles_dir=str(folder), dbt_executable=DBT)
    run = dbt.cli(["build"], manifest=manifest, dagster_dbt_translator=Translator(), raise_on_error=False)
    # `stream` would print dbt's log among the results on standard output.
    log = [json.loads(line) for line in run.process.stdout or () if line.startswith(b"{")]
    if run.process.wait():
        errors = [entry["info"]["msg"] for entry in log if entry["info"]["level"] == "error"]
        reason = " ".join(" ".join(errors).split())[:500]
        raise XtError(f"Nothing was published, and the last good database stays. dbt reports: {reason}")
    return list(run.get_artifact("run_results.json")["results"])


def marts_asset() -> dg.AssetsDefinition:
    manifest = json.loads((parsed_project() / "target" / "manifest.json").read_bytes())

    @dbt_assets(manifest=manifest, dagster_dbt_translator=Translator(), name="publish")
    def publish(context: dg.AssetExecutionContext, session: dg.ResourceParam[Session]) -> Iterator[Any]:
        with session.turn() as build, session.listener.progress("publish"):
            build.update_all()
            began = time.perf_counter()
            with Versions(build.home).draft(contents(build)) as folder:
                load(build, folder)
                results = _run_dbt(folder, manifest)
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
