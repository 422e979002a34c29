"""Each step as a Dagster asset. It computes its own tables and no others, from the files that are there."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import dagster as dg

from xt_assets.orchestration.assets.observed import HELD, outside_key, outside_partition
from xt_assets.orchestration.assets.resources import Building, explained
from xt_assets.orchestration.computing.cluster import workers
from xt_assets.orchestration.computing.threads import Outcome, compute
from xt_assets.orchestration.history.partitions import LEAGUE_SEASONS
from xt_assets.orchestration.history.record import Record
from xt_assets.orchestration.state.fetching import fetch_task
from xt_assets.orchestration.state.freshness import WHOLE, Freshness
from xt_assets.orchestration.state.graph import needs, spans_seasons, step_version
from xt_assets.orchestration.state.listener import Listener
from xt_assets.stages.step import Step
from xt_resources.code_version import digest
from xt_resources.competitions import Partition
from xt_resources.tables.schema import Scope, Table

FETCHED, ALL_FETCHED, READABLE = "fetched", "all_fetched", "readable"


def _deps(lake: Freshness, step: Step) -> Iterator[dg.AssetDep]:
    training = ["/".join(each) for each in lake.training(step) if each in lake.seasons]
    trained_on = dg.SpecificPartitionsPartitionMapping(training)
    for table in needs(step):
        # So that a match of the running season leaves the models in sync.
        is_limited = table in step.trains_on and table.scope is Scope.SEASON and training
        yield dg.AssetDep(table.name, partition_mapping=trained_on if is_limited else None)
    if key := outside_key(step):
        yield dg.AssetDep(key)
    if spans_seasons(step):
        yield dg.AssetDep(HELD)


def _partitioning(step: Step) -> dg.PartitionsDefinition | None:
    return LEAGUE_SEASONS if step.scope is Scope.SEASON else None


def _spec(lake: Freshness, step: Step, table: Table) -> dg.AssetSpec:
    columns = [dg.TableColumn(c.name, c.type, c.description) for c in (*table.scope_columns, *table.columns)]
    return dg.AssetSpec(
        table.name,
        description=table.description,
        group_name=step.stage,
        deps=list(_deps(lake, step)),
        partitions_def=_partitioning(step),
        code_version=step_version(step),
        metadata={"dagster/column_schema": dg.TableSchema(columns)},
        kinds={"parquet"},
        # Dagster does not count a virtual asset as missing, so Materialize unsynced leaves out scores that are off.
        is_virtual=step.evaluation and not lake.evaluates,
    ).with_io_manager_key("io_manager")


def _check_specs(step: Step) -> list[dg.AssetCheckSpec]:
    checks = {check.__name__: check.__doc__ for check in step.checks}
    if step.lists:
        checks[FETCHED] = "The last fetch of the league-season, if there was one, got to its end."
        # The graph shows only a check's newest result, so one league's success would hide another's failure.
        checks[ALL_FETCHED] = "Every league-season's last fetch from this source got to its end."
    if step.reads_raw:
        checks[READABLE] = "The league-season could be read. If not, its last good matches stay."
    return [
        dg.AssetCheckSpec(
            name,
            asset=step.writes[0].name,
            description=what,
            partitions_def=None if name == ALL_FETCHED else _partitioning(step),
        )
        for name, what in checks.items()
    ]


def _task(lake: Freshness, step: Step) -> str:
    """Return the name under which a failure to fetch or read is kept."""
    return fetch_task(str(step.lists(lake.home))) if step.lists else step.name


def _faults(lake: Freshness, step: Step, name: str, partition: Partition) -> list[str]:
    if name in (FETCHED, READABLE):
        return list(filter(None, [lake.failures.get(partition, _task(lake, step))]))
    if not lake.stamp(step.writes[0], partition):
        return ["It has not been built."]
    (check,) = (check for check in step.checks if check.__name__ == name)
    return list(check(lake.inputs(step, partition, also=step.writes)))


def record_checks(record: Record, lake: Freshness, step: Step, partitions: Sequence[Partition]) -> None:
    for check in _check_specs(step) if partitions else ():
        if check.name == ALL_FETCHED:
            task, failures = _task(lake, step), lake.failures.all()
            faults = {WHOLE: [f"{each} {why[task]}".strip() for each, why in failures.items() if task in why]}
        elif step.scope is Scope.SEASON:
            faults = {each: _faults(lake, step, check.name, each) for each in partitions if each.season}
        else:  # Its asset has one result for all the leagues.
            found = (
                f"{each} {fault}".strip()
                for each in lake.due(step)
                for fault in _faults(lake, step, check.name, each)
            )
            faults = {WHOLE: list(found)}
        record.checked(check.key, faults, is_error=check.name in (FETCHED, ALL_FETCHED, READABLE))


def record_files(
    record: Record,
    lake: Freshness,
    step: Step,
    specs: Mapping[dg.AssetKey, dg.AssetSpec],
    partition: Partition,
    said: dict[str, Any],
) -> None:
    """Log one materialisation for each of the step's files in a partition."""
    for table in step.writes:
        stamp = lake.files(table, [partition])[partition]
        metadata = said | {
            "dagster/row_count": stamp.rows,
            "path": str(lake.home.lake.path(table, partition)),
        }
        if stamp.notes:
            metadata["notes"] = "\n".join(stamp.notes)
        if step.describe and table is (step.described or step.writes[0]):
            shown = step.describe(lake.inputs(step, partition, also=step.writes))
            metadata |= {
                name: dg.MetadataValue.md(v) if isinstance(v, str) else v for name, v in shown.items()
            }
        version = stamp.digest
        if table.scope is Scope.LEAGUE:
            version = digest([(league, each.digest) for league, each in lake.files(table).items()])
            metadata["league"] = partition.league
        record.materialized(specs[dg.AssetKey(table.name)], partition, version, stamp.fingerprint, metadata)


def _record_inputs(record: Record, lake: Freshness, step: Step, outcome: Outcome) -> None:
    if key := outside_key(step):
        record.observed(key, outside_partition(step, outcome.partition), str(outcome.outside_version))
    if spans_seasons(step):
        record.observed(HELD, WHOLE, lake.held_version)


def unused_asset(lake: Freshness, step: Step) -> dg.AssetsDefinition:
    """Show the tables of a step that has no source here, without offering to materialise them."""
    return dg.AssetsDefinition(specs=[_spec(lake, step, table) for table in step.writes])


def step_asset(home_now: Freshness, step: Step) -> dg.AssetsDefinition:
    specs = {dg.AssetKey(table.name): _spec(home_now, step, table) for table in step.writes}

    @dg.multi_asset(
        name=f"{step.name}_step",
        specs=list(specs.values()),
        check_specs=_check_specs(step),
        backfill_policy=dg.BackfillPolicy.single_run() if _partitioning(step) else None,
        # A step's tables are always written together, but any one of them can be asked for.
        can_subset=True,
        op_tags={"stage": step.stage},
    )
    def asset(
        context: dg.AssetExecutionContext, building: Building, listener: dg.ResourceParam[Listener]
    ) -> Iterator[dg.MaterializeResult]:
        lake, record = building.lake, building.record(context)
        covered, errors = building.partitions(step), {}
        with explained(), listener.progress(step.name) as progress:
            if not context.selected_asset_keys:
                record_checks(record, lake, step, covered)
                return
            todo = building.todo(step)
            context.log.info(f"Computing {len(todo)} of {len(covered)}." if todo else "Up to date.")
            if todo:
                building.expect_changes()
            with workers(lake.home, step, todo, listener.tell) as (write, at_once):
                for done, outcome in enumerate(compute(lake, step, todo, write, at_once), 1):
                    if outcome.error:
                        errors[outcome.partition] = outcome.error
                    else:
                        _record_inputs(record, lake, step, outcome)
                        record_files(
                            record, lake, step, specs, outcome.partition, {"seconds": outcome.seconds}
                        )
                    progress(done, len(todo))
            record_checks(record, lake, step, [each for each in todo if step.reads_raw or each not in errors])
        # With its outputs given, later steps go on without a league-season that could not be read.
        if step.reads_raw or not errors:
            yield from (dg.MaterializeResult(asset_key=key) for key in context.selected_asset_keys)
        if errors:
            why = " ".join(str(lake.failures.get(each, step.name)) for each in errors)
            raise dg.Failure(why, allow_retries=False) from next(iter(errors.values()))

    return asset
