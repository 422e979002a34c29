"""Telling Dagster what happened outside its runs: an import, an edit, or a build that this history does not have."""

import os
import time
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from pathlib import Path

import dagster as dg

from xt_assets.orchestration.database_asset import published_version, record_database
from xt_assets.orchestration.freshness import WHOLE, Freshness
from xt_assets.orchestration.graph import all_steps
from xt_assets.orchestration.loading import is_published
from xt_assets.orchestration.marts import DATABASE
from xt_assets.orchestration.observed import observe_all
from xt_assets.orchestration.own_assets import OWN, own_fingerprint
from xt_assets.orchestration.partitions import update_partitions
from xt_assets.orchestration.record import Record
from xt_assets.orchestration.report_asset import record_report, report, report_fingerprint
from xt_assets.orchestration.step_assets import record_checks, record_files
from xt_assets.report.site import is_current
from xt_resources.code_version import digest
from xt_resources.competitions import Partition
from xt_resources.storage.home import Home
from xt_resources.storage.lake import own_table

_FOUND = {"found": "It was there already. The run that wrote it is not in this history."}


def signs_of_change(home: Home) -> str:
    """Far cheaper than `observe`, and changes whenever that could find something. On object storage, always."""
    if not isinstance(storage := home.storage, Path):
        return str(time.time())
    found = (
        Path(folder, name)
        for kept in ("raw", "matrices")
        for folder, _, names in os.walk(storage / kept, followlinks=True)
        for name in names
    )
    signs = []
    for file in (home.settings_file, *found):
        with suppress(FileNotFoundError):
            signs.append((file, (status := file.stat()).st_ctime_ns, status.st_size))
    return digest(date.today(), signs)


def observe(instance: dg.DagsterInstance, lake: Freshness) -> None:
    update_partitions(instance, lake.home)
    observe_all(Record(instance, instance.report_runless_asset_event), lake)


def record_what_is_there(
    instance: dg.DagsterInstance, lake: Freshness, specs: Mapping[dg.AssetKey, dg.AssetSpec]
) -> None:
    """Files that are up to date and have no event, as when `dagster/` was deleted. `specs` are in the graph's order."""
    record = Record(instance, instance.report_runless_asset_event)
    found: set[tuple[dg.AssetKey, Partition]] = set()

    def lacks(key: dg.AssetKey, fingerprint: str, partition: Partition = WHOLE) -> bool:
        """An event points at those of its inputs, so it is given again after any of theirs."""
        inputs = {dep.asset_key for dep in specs[key].deps}
        is_behind = any(
            other in inputs and (each == partition or not (each.season and partition.season))
            for other, each in found
        )
        return is_behind or record.last_fingerprint(key, partition) != fingerprint

    for step in all_steps():
        last = step.writes[-1]
        fresh = {each: stamp for each, stamp in lake.files(last).items() if lake.is_fresh(step, each)}
        if any(not each.season for each in fresh):  # One asset stands for all the leagues' files.
            newest = record.last_fingerprint(dg.AssetKey(last.name), WHOLE)
            known = next((stamp.fingerprint for stamp in fresh.values() if stamp.fingerprint == newest), "")
            is_whole = len(fresh) == len(lake.due(step))
            lacking = list(fresh) if is_whole and lacks(dg.AssetKey(last.name), known) else []
        else:
            lacking = [
                each
                for each, stamp in fresh.items()
                if lacks(dg.AssetKey(last.name), stamp.fingerprint, each)
            ]
        for partition in lacking:
            record_files(record, lake, step, specs, partition, _FOUND)
            found.update((dg.AssetKey(table.name), partition) for table in step.writes)
        record_checks(record, lake, step, lacking)
    for spec in (spec for spec in specs.values() if spec.group_name == OWN):
        stamp = lake.stamp(own_table(spec.key.path[0]), WHOLE)
        if stamp and stamp.fingerprint == own_fingerprint(lake, spec) and lacks(spec.key, stamp.fingerprint):
            record.materialized(spec, WHOLE, stamp.digest, stamp.fingerprint, _FOUND)
            found.add((spec.key, WHOLE))
    if is_published(lake) and lacks(DATABASE, published_version(lake.home)):
        published = [spec for spec in specs.values() if spec.group_name == "publish"]
        record_database(record, lake, published, {spec.key: _FOUND for spec in published})
        found.add((DATABASE, WHOLE))
    if is_current(lake.home) and lacks(report.key, report_fingerprint(lake.home)):
        record_report(record, lake.home, _FOUND)
