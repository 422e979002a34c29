"""A user's own assets, from the file that `xt.toml` names, and the IO manager that hands them the lake's tables."""

import re
import sys
from pathlib import Path
from types import ModuleType

import dagster as dg
import polars as pl

from xt_assets.orchestration.assets.resources import Building
from xt_assets.orchestration.history.record import Record
from xt_assets.orchestration.publishing.loading import published_rows
from xt_assets.orchestration.state.freshness import WHOLE, Freshness
from xt_assets.orchestration.state.graph import all_steps
from xt_assets.orchestration.state.own_code import own_files
from xt_assets.stages.markdown import markdown_text
from xt_resources.code_version import digest, digest_files
from xt_resources.errors import XtError, explain, nearest
from xt_resources.frames import polars_type
from xt_resources.storage.lake import own_table
from xt_resources.tables import all_tables, extensions, published_columns
from xt_resources.tables.schema import Table

OWN = "own"  # Their group.


def _lake_tables() -> dict[str, Table]:
    return {table.name: table for step in all_steps() for table in step.writes}


def own_fingerprint(lake: Freshness, spec: dg.AssetSpec) -> str:
    ours = _lake_tables()
    files = [
        lake.files(ours[name]) if name in ours else lake.files(own_table(name), [WHOLE])
        for name in sorted(dep.asset_key.path[0] for dep in spec.deps)
    ]
    return digest(spec.code_version, [[stamp.digest for stamp in each.values()] for each in files])


class LakeIOManager(dg.ConfigurableIOManager):
    """Gives a table as one Polars frame, with the columns that it is published with, and stores a frame."""

    building: Building

    def load_input(self, context: dg.InputContext) -> pl.DataFrame:
        lake, name = self.building.lake, context.asset_key.path[0]
        if not (table := _lake_tables().get(name)):
            return lake.home.lake.read(own_table(name), WHOLE)
        schema = {column.name: polars_type(column.type) for column in published_columns(table)}
        columns = context.definition_metadata.get("columns") or list(schema)
        # A season at a time, so that only the columns asked for are held for all.
        frames = [published_rows(lake, table, each).select(columns) for each in lake.files(table)]
        return pl.concat(frames) if frames else pl.DataFrame(schema=schema).select(columns)

    def handle_output(self, context: dg.OutputContext, obj: object) -> None:
        lake, spec = self.building.lake, context.asset_spec
        frame = obj.collect() if isinstance(obj, pl.LazyFrame) else obj
        if not isinstance(frame, pl.DataFrame) or not frame.width:
            raise XtError(
                f"The asset {spec.key.path[0]} must return a Polars frame with at least one column."
            )
        stamp = lake.home.lake.write(own_table(spec.key.path[0]), WHOLE, frame, own_fingerprint(lake, spec))
        step = context.step_context
        metadata = {"dagster/row_count": stamp.rows, **(step.get_asset_metadata(spec.key) or {})}
        metadata |= context.output_metadata or {}
        record = Record(step.instance, context.log_event)
        record.materialized(spec, WHOLE, stamp.digest, stamp.fingerprint, metadata)


def _check(spec: dg.AssetSpec, own: set[str], taken: set[str]) -> None:
    name = spec.key.to_user_string()
    if not re.fullmatch(r"[a-z_][a-z0-9_]*", name) or name in taken:
        raise XtError(f"{name} is taken, or cannot be a table's name. Give the asset another, in lower case.")
    if spec.partitions_def:
        raise XtError(f"{name} is partitioned. An asset of your own is given every season at once.")
    known = {*_lake_tables(), *own}
    for read in (dep.asset_key.to_user_string() for dep in spec.deps):
        if read not in known:
            raise XtError(f"{name} reads {read}, which is not a table of the lake. {nearest(read, known)}")


def _wired(asset: dg.AssetsDefinition, version: str) -> dg.AssetsDefinition:
    """Make the asset also wait for the steps that add columns to what it reads, such as `xt` to `actions`."""
    ours, read = _lake_tables(), {key.path[0] for key in asset.dependency_keys}
    added = sorted({other.name for name in read & ours.keys() for other in extensions(ours[name])} - read)
    # `map_asset_specs` could add them, but would then pass the function's own arguments nothing.
    waits = {name: dg.In(dg.Nothing) for name in added}
    return dg.AssetsDefinition(
        node_def=asset.op.with_replaced_properties(asset.op.name, ins={**asset.op.ins, **waits}),
        keys_by_input_name={**asset.keys_by_input_name, **{name: dg.AssetKey(name) for name in added}},
        keys_by_output_name=asset.keys_by_output_name,
        check_specs_by_output_name=asset.check_specs_by_output_name,
        resource_defs=asset.resource_defs,
        specs=[
            spec.merge_attributes(deps=added).replace_attributes(code_version=version, group_name=OWN)
            for spec in asset.specs
        ],
    )


def _run_file(file: Path) -> ModuleType:
    """Run the file as a module that can import its neighbours."""
    if str(file.parent) not in sys.path:
        sys.path.append(str(file.parent))  # Last, so that no file or folder there stands in for a library.
    # A process that loads the assets twice must see any edit between.
    ours = set(map(str, own_files(file)))
    for name, loaded in list(sys.modules.items()):
        if isinstance(loaded, ModuleType) and vars(loaded).get("__file__") in ours:
            del sys.modules[name]
    # A dataclass looks its module up by name.
    module = sys.modules["xt_own_assets"] = ModuleType("xt_own_assets")
    module.__file__ = str(file)
    exec(compile(file.read_bytes(), file, "exec"), vars(module))
    return module


def failing_asset(mistake: XtError) -> dg.AssetsDefinition:
    """Stand in for assets that could not be loaded, so that a build fails with the reason and publishes nothing."""

    @dg.asset(name="own_assets", group_name=OWN, description=markdown_text(mistake))
    def asset() -> None:
        raise dg.Failure(str(mistake), allow_retries=False)

    return asset


def load_own_assets(file: Path, marts: set[str]) -> list[dg.AssetsDefinition]:
    try:
        module = _run_file(file)
        assets = list(
            {
                id(each): each for each in vars(module).values() if isinstance(each, dg.AssetsDefinition)
            }.values()
        )
        specs = [spec for asset in assets for spec in asset.specs]
        taken = {table.name for table in all_tables()} | marts | {"database", "report"}
        for spec in specs:
            _check(spec, {each.key.path[0] for each in specs}, taken)
        return [_wired(asset, digest_files(own_files(file))) for asset in assets]
    except (Exception, SystemExit) as error:
        raise XtError(f"In {file}: {explain(error)}") from error
