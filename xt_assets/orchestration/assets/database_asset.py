"""`xt.duckdb` and its marts. They are one file, so they are always made together."""

from collections.abc import Iterator, Sequence
from typing import Any

import dagster as dg

from xt_assets.orchestration.assets.marts import DATABASE, check_specs, mart_specs
from xt_assets.orchestration.assets.observed import EVERYTHING
from xt_assets.orchestration.assets.own_assets import own_fingerprint
from xt_assets.orchestration.assets.previews import show_leaders
from xt_assets.orchestration.assets.resources import Building, explained, interruptible
from xt_assets.orchestration.history.record import Record
from xt_assets.orchestration.history.runs import NEEDS_BUILD
from xt_assets.orchestration.publishing.clearing import clear_emptied_home, tidy_lake
from xt_assets.orchestration.publishing.contents import (
    database_version,
    is_published,
    lake_tables,
    published_tables,
)
from xt_assets.orchestration.publishing.dbt_project import DbtFailed
from xt_assets.orchestration.publishing.drafting import Draft
from xt_assets.orchestration.state.freshness import WHOLE, Freshness
from xt_assets.orchestration.state.graph import writer
from xt_assets.orchestration.state.listener import Listener
from xt_resources.errors import NO_MATCHES, XtError
from xt_resources.storage.home import Home
from xt_resources.storage.lake import own_table
from xt_resources.storage.versions import Versions


def _behind(lake: Freshness, own: Sequence[dg.AssetSpec]) -> Iterator[str]:
    """Name the tables that must be built before publishing. Unreadable seasons and missing scores do not count."""
    for step, partitions in lake.stale().items():
        for each in partitions:
            is_unreadable = step.reads_raw and lake.failures.get(each, step.name)
            if not is_unreadable and not (step.evaluation and not lake.stamp(step.writes[0], each)):
                yield f"{step.writes[0].name} {each}".strip()
    for spec in own:
        stamp = lake.stamp(own_table(spec.key.path[0]), WHOLE)
        if not stamp or stamp.fingerprint != own_fingerprint(lake, spec):
            yield spec.key.path[0]


def _is_ready(context: dg.AssetExecutionContext, lake: Freshness, own: Sequence[dg.AssetSpec]) -> bool:
    """Tell whether the lake can be published. If not, a run from the UI asks for a `Build`, and any other fails."""
    if not lake.seasons and not lake.home.database.exists():
        clear_emptied_home(lake, context.log.info)
        raise XtError(NO_MATCHES)
    if not (behind := list(_behind(lake, own))):
        return True
    names = ", ".join(behind[:3]) + (f" and {len(behind) - 3} more" if len(behind) > 3 else "")
    if context.run.remote_job_origin is None or "dagster/sensor_name" in context.run.tags:
        raise XtError(f"Nothing was published, as these must be built first: {names}.")
    context.instance.add_run_tags(context.run.run_id, NEEDS_BUILD)
    context.log.warning(f"These must be built first: {names}. A run of Build follows, and publishes.")
    return False


def published_version(home: Home) -> str:
    current = Versions(home).current()
    return current.name if current else ""


def record_database(
    record: Record, lake: Freshness, specs: Sequence[dg.AssetSpec], said: dict[dg.AssetKey, dict[str, Any]]
) -> None:
    """Log the marts and then the database, which are the `specs`. `said` has more metadata for some of them."""
    version = published_version(lake.home)
    record.observed(EVERYTHING, WHOLE, lake.inputs_version())
    shown: dict[dg.AssetKey, dict[str, Any]] = {
        DATABASE: {"path": str(lake.home.database)},
        dg.AssetKey("leaderboards"): show_leaders(record, lake.home),
    }
    for spec in specs:
        record.materialized(spec, WHOLE, version, version, shown.get(spec.key, {}) | said.get(spec.key, {}))


def _database_spec(lake: Freshness, others: Sequence[dg.AssetSpec]) -> dg.AssetSpec:
    """Describe the database. It depends on the models' scores only once they have been asked for."""
    tables = (each for table in published_tables() for each in lake_tables(table))
    loaded = [table.name for table in tables if lake.evaluates or not writer(table).evaluation]
    return dg.AssetSpec(
        DATABASE,
        description="`xt.duckdb`: every published table, and the marts. If a test fails, the last good one stays.",
        group_name="publish",
        deps=[*dict.fromkeys(loaded), *(spec.key for spec in others), EVERYTHING],
        code_version=database_version(),
        kinds={"duckdb"},
    )


def database_asset(
    home_now: Freshness, manifest: dict[str, Any], own: Sequence[dg.AssetSpec]
) -> dg.AssetsDefinition:
    marts, tests = mart_specs(manifest), check_specs(manifest)

    def specs(lake: Freshness) -> list[dg.AssetSpec]:
        return [*marts.values(), _database_spec(lake, [*own, *marts.values()])]

    def record_tests(record: Record, results: list[dict[str, Any]]) -> None:
        for result in results:
            if result["unique_id"] in tests and result["status"] != "skipped":
                faults = [] if result["status"] == "pass" else [result["message"] or result["status"]]
                record.checked(tests[result["unique_id"]].key, {WHOLE: faults}, is_error=True)

    def publish(draft: Draft, record: Record, *, is_forced: bool) -> None:
        described = {spec.key.path[0]: spec.description or "" for spec in own}
        try:
            results = draft.publish(described, every_season=is_forced)
        except DbtFailed as error:
            record_tests(record, error.results)
            raise
        seconds = {
            marts[r["unique_id"]].key: {"seconds": r["execution_time"]}
            for r in results
            if r["unique_id"] in marts
        }
        record_database(record, draft.lake, specs(draft.lake), seconds)
        record_tests(record, results)

    @dg.multi_asset(
        name="publish",
        specs=specs(home_now),
        check_specs=list(tests.values()),
        can_subset=True,
        # It goes last, and so also after the scores of a run that is the first to ask for them.
        op_tags={"stage": "publish", "dagster/priority": "-1"},
    )
    def asset(
        context: dg.AssetExecutionContext, building: Building, listener: dg.ResourceParam[Listener]
    ) -> Iterator[dg.MaterializeResult]:
        lake = building.lake
        with explained(), lake.failures.of(WHOLE, "publish"), listener.progress("publish"), interruptible():
            if not _is_ready(context, lake, own):
                return
            tidy_lake(lake, [spec.key.path[0] for spec in own])
            # dbt's tests run only on a database that is being made.
            is_forced = building.recomputes or not context.selected_asset_keys
            if is_forced or not is_published(lake):
                with building.draft() as draft:
                    publish(draft, building.record(context), is_forced=is_forced)
            else:
                context.log.info("Up to date.")
            for message in Versions(lake.home).retire_old():
                listener.tell(message)
        yield from (
            dg.MaterializeResult(asset_key=spec.key)
            for spec in specs(lake)
            if spec.key in context.selected_asset_keys
        )

    return asset
