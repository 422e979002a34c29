"""Each step as a Dagster asset."""

import time
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import dagster as dg

from xt_assets.orchestration.build import Build
from xt_assets.orchestration.graph import needs
from xt_assets.orchestration.session import Session
from xt_assets.stages.step import Step
from xt_resources.competitions import Partition
from xt_resources.errors import Refused, XtError
from xt_resources.sources.contract import get_source
from xt_resources.tables.schema import Scope, Table

Partitioning = Mapping[Scope, dg.PartitionsDefinition | None]


class SeasonsFailed(XtError):
    """Some league-seasons of a step failed, and the others are done."""


def partitioning(seasons: Sequence[Partition]) -> Partitioning:
    """Dagster crosses every league with every season. A pair with no data is nothing to do."""
    leagues, years = (
        dg.StaticPartitionsDefinition(sorted(set(names))) for names in zip(*seasons, strict=True)
    )
    return {
        Scope.SEASON: dg.MultiPartitionsDefinition({"league": leagues, "season": years}),
        Scope.LEAGUE: leagues,
        Scope.HOME: None,
    }


def partition_key(partition: Partition) -> str:
    return dg.MultiPartitionKey(partition._asdict()) if partition.season else partition.league


def _spec(step: Step, table: Table) -> dg.AssetSpec:
    columns = [dg.TableColumn(c.name, c.type, c.description) for c in (*table.scope_columns, *table.columns)]
    return dg.AssetSpec(
        table.name,
        description=table.description,
        group_name=step.stage,
        deps=list(dict.fromkeys(upstream.name for upstream in needs(step))),
        metadata={"dagster/column_schema": dg.TableSchema(columns)},
        kinds={"parquet"},
    )


def _metadata(build: Build, step: Step, table: Table, partition: Partition) -> dict[str, Any]:
    stamp = build.files[table.name].get(partition)
    metadata: dict[str, Any] = {"dagster/row_count": stamp.rows if stamp else 0}
    if stamp and stamp.notes:
        metadata["notes"] = "\n".join(stamp.notes)
    if stamp and step.describe and table is step.writes[0]:
        shown = step.describe(build.inputs(step, partition, also=step.writes))
        metadata |= {name: dg.MetadataValue.md(v) if isinstance(v, str) else v for name, v in shown.items()}
    return metadata


def _check_results(
    build: Build, step: Step, partitions: Sequence[Partition]
) -> Iterator[dg.AssetCheckResult]:
    held = [each for each in partitions if each in build.files[step.writes[0].name]]
    for check in step.checks:
        found = [
            f"{each} {fault}".strip()
            for each in held
            for fault in check(build.inputs(step, each, step.writes))
        ]
        yield dg.AssetCheckResult(
            passed=not found,
            check_name=check.__name__,
            asset_key=step.writes[0].name,
            # A fault in one match flags it and stops nothing.
            severity=dg.AssetCheckSeverity.WARN,
            metadata={"faults": len(found), "first_faults": "\n".join(found[:20])},
        )


def _fetch(session: Session, step: Step, partitions: Sequence[Partition]) -> None:
    if step.lists and (name := step.lists(session.home)):
        source, errors = get_source(name), []
        for partition in session.to_fetch(source):
            try:
                if partition in partitions:
                    session.fetch(source, partition)
            except Refused:
                raise
            except XtError as error:
                errors.append(error)
        if errors:
            raise errors[0]


def step_asset(step: Step, partitions_of: Partitioning) -> dg.AssetsDefinition:
    is_partitioned = step.scope is not Scope.HOME

    @dg.multi_asset(
        name=f"{step.name}_step",
        specs=[_spec(step, table) for table in step.writes],
        check_specs=[
            dg.AssetCheckSpec(check.__name__, asset=step.writes[0].name, description=check.__doc__)
            for check in step.checks
        ],
        partitions_def=partitions_of[step.scope],
        backfill_policy=dg.BackfillPolicy.single_run() if is_partitioned else None,
        # A step's tables are always written together, but any one of them can be asked for.
        can_subset=True,
    )
    def asset(context: dg.AssetExecutionContext, session: dg.ResourceParam[Session]) -> Iterator[Any]:
        if context.has_partition_key or context.has_partition_key_range:
            keys = context.partition_keys if is_partitioned else [""]
        else:  # A run of checks alone names no partition.
            every = partitions_of[step.scope]
            keys = every.get_partition_keys() if every else [""]
        partitions = [Partition(*key.split("|")) for key in keys]
        _fetch(session, step, partitions)
        with (
            session.turn(evaluate=step.evaluation) as build,
            session.listener.progress(step.name) as progress,
        ):
            began = time.perf_counter()
            build.update(step, partitions, progress)
            failed = {each: why for each, why in build.failed[step].items() if each in partitions}
            for table in (
                table for table in step.writes if dg.AssetKey(table.name) in context.selected_asset_keys
            ):
                for key, partition in zip(keys, partitions, strict=True):
                    metadata = _metadata(build, step, table, partition)
                    if not failed:
                        context.add_asset_metadata(metadata, asset_key=table.name, partition_key=key or None)
                    elif partition not in failed:
                        context.log_event(
                            dg.AssetMaterialization(table.name, partition=key, metadata=metadata)
                        )
                if not failed:
                    yield dg.MaterializeResult(asset_key=table.name)
            if failed:
                raise SeasonsFailed(" ".join(failed.values()))
            selected = {key.name for key in context.selected_asset_check_keys}
            yield from (
                result for result in _check_results(build, step, partitions) if result.check_name in selected
            )
            session.seconds[step.stage] += time.perf_counter() - began

    return asset
