"""Telling Dagster what happened outside its runs: an import, an edit, or a build that this history does not have."""

import os
import time
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from graphlib import TopologicalSorter
from pathlib import Path

import dagster as dg

from xt_assets.orchestration.assets.database_asset import published_version, record_database
from xt_assets.orchestration.assets.marts import DATABASE
from xt_assets.orchestration.assets.observed import observe_all
from xt_assets.orchestration.assets.own_assets import OWN, own_fingerprint
from xt_assets.orchestration.assets.report_asset import record_report, report, report_fingerprint
from xt_assets.orchestration.assets.step_assets import record_checks, record_files
from xt_assets.orchestration.history.partitions import update_partitions
from xt_assets.orchestration.history.record import Record
from xt_assets.orchestration.publishing.contents import is_published
from xt_assets.orchestration.state.freshness import WHOLE, Freshness
from xt_assets.orchestration.state.graph import all_steps
from xt_assets.report.site import is_current
from xt_assets.stages.step import Step
from xt_resources.code_version import digest
from xt_resources.competitions import Partition
from xt_resources.storage.home import Home
from xt_resources.storage.lake import own_table
from xt_resources.tables.schema import Scope

_FOUND = {"found": "It was there already. The run that wrote it is not in this history."}


def signs_of_change(home: Home) -> str:
    """Return a cheap digest that changes whenever `observe` could find something. On object storage it always does."""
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
            status = file.stat()  # On Windows, ctime is when a file was made, and an edit leaves it alone.
            signs.append((file, status.st_ctime_ns, status.st_mtime_ns, status.st_size))
    return digest(date.today(), signs)


def observe(instance: dg.DagsterInstance, lake: Freshness) -> None:
    update_partitions(instance, lake.home)
    observe_all(Record(instance, instance.report_runless_asset_event), lake)


@dataclass
class _CatchingUp:
    lake: Freshness
    specs: Mapping[dg.AssetKey, dg.AssetSpec]
    record: Record
    given: dict[dg.AssetKey, set[Partition]] = field(default_factory=lambda: defaultdict(set))

    def lacks(self, key: dg.AssetKey, fingerprints: Collection[str], partition: Partition = WHOLE) -> bool:
        """Tell whether a file needs an event. It needs a new one after any of its inputs has had one."""
        inputs = (each for dep in self.specs[key].deps for each in self.given[dep.asset_key])
        is_behind = any(each == partition or not (each.season and partition.season) for each in inputs)
        return is_behind or self.record.last_fingerprint(key, partition) not in fingerprints

    def step(self, step: Step) -> None:
        lake, key = self.lake, dg.AssetKey(step.writes[-1].name)
        stamps = lake.files(step.writes[-1])
        fresh = {each: stamp.fingerprint for each, stamp in stamps.items() if lake.is_fresh(step, each)}
        if step.scope is Scope.SEASON:
            lacking = [each for each in fresh if self.lacks(key, [fresh[each]], each)]
        else:  # One asset stands for all of the files.
            lacking = list(fresh) if list(fresh) == lake.due(step) and self.lacks(key, fresh.values()) else []
        for partition in lacking:
            record_files(self.record, lake, step, self.specs, partition, _FOUND)
        record_checks(self.record, lake, step, lacking)
        for table in step.writes:
            self.given[dg.AssetKey(table.name)].update(lacking)

    def own_asset(self, spec: dg.AssetSpec) -> None:
        stamp, wanted = self.lake.stamp(own_table(spec.key.path[0]), WHOLE), own_fingerprint(self.lake, spec)
        if stamp and stamp.fingerprint == wanted and self.lacks(spec.key, [wanted]):
            self.record.materialized(spec, WHOLE, stamp.digest, wanted, _FOUND)
            self.given[spec.key].add(WHOLE)

    def published(self) -> None:
        home = self.lake.home
        if is_published(self.lake) and self.lacks(DATABASE, [published_version(home)]):
            specs = [spec for spec in self.specs.values() if spec.group_name == "publish"]
            record_database(self.record, self.lake, specs, {spec.key: _FOUND for spec in specs})
            self.given[DATABASE].add(WHOLE)
        if is_current(home) and self.lacks(report.key, [report_fingerprint(home)]):
            record_report(self.record, home, _FOUND)


def record_what_is_there(
    instance: dg.DagsterInstance, lake: Freshness, assets: Sequence[dg.AssetsDefinition]
) -> None:
    """Log an event for each file that is up to date and has none, as when `dagster/` was deleted."""
    specs = {spec.key: spec for asset in assets for spec in asset.specs}
    order = TopologicalSorter({key: [dep.asset_key for dep in spec.deps] for key, spec in specs.items()})
    specs = {key: specs[key] for key in order.static_order() if key in specs}
    catching_up = _CatchingUp(lake, specs, Record(instance, instance.report_runless_asset_event))
    for step in all_steps():
        catching_up.step(step)
    for spec in specs.values():
        if spec.group_name == OWN:
            catching_up.own_asset(spec)
    catching_up.published()
