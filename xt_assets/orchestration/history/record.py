"""What Dagster is told of a file or a check.

For an asset's output Dagster records every partition in the run's range, computed or not, with one data version.
So runs defer those events, and each asset logs its own: one for each file that it wrote.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import dagster as dg

# A public argument's type, which Dagster does not export. Without it the UI shows no result for a partition.
from dagster._core.definitions.asset_checks.asset_check_evaluation import (
    AssetCheckEvaluationTargetMaterializationData as Target,
)

from xt_assets.orchestration.history.partitions import partition_key
from xt_resources.competitions import Partition

DEFER_EVENTS = {"dagster/defer_asset_events": "true"}
FINGERPRINT = "xt/fingerprint"
_DATA_VERSION = "dagster/data_version"
_NEVER = "NULL"


def is_observed(key: dg.AssetKey) -> bool:
    """Tell whether an asset is observed, as `raw/matches` is. The assets that we make have names of one part."""
    return len(key.path) > 1


def _tags(event: dg.EventLogRecord | None) -> Mapping[str, str]:
    found = event and (event.asset_materialization or event.asset_observation)
    return (found and found.tags) or {}


class Record:
    """`log` takes an event: a run's `log_event`, or else the instance's way to report one with no run."""

    def __init__(
        self,
        instance: dg.DagsterInstance,
        log: Callable[[Any], None],
        newest: dict[dg.AssetKey, dg.EventLogRecord | None] | None = None,
    ) -> None:
        self._instance, self._log = instance, log
        self._newest = (
            {} if newest is None else newest
        )  # Each asset's newest event, once it has been looked up.

    def _last_event(self, key: dg.AssetKey, partition: Partition = Partition()) -> dg.EventLogRecord | None:  # noqa: B008
        fetch = (
            self._instance.fetch_observations if is_observed(key) else self._instance.fetch_materializations
        )
        name = partition_key(partition)
        found = fetch(dg.AssetRecordsFilter(key, asset_partitions=[name] if name else None), limit=1)
        return next(iter(found.records), None)

    def last_version(self, key: dg.AssetKey, partition: Partition) -> str | None:
        return _tags(self._last_event(key, partition)).get(_DATA_VERSION)

    def last_fingerprint(self, key: dg.AssetKey, partition: Partition) -> str | None:
        return _tags(self._last_event(key, partition)).get(FINGERPRINT)

    def observed(self, key: dg.AssetKey, partition: Partition, version: str) -> None:
        """Log the version of an observed asset, if it has changed."""
        if self.last_version(key, partition) != version:
            self._log(
                dg.AssetObservation(key, partition=partition_key(partition), tags={_DATA_VERSION: version})
            )
            self._newest.pop(key, None)

    def annotated(self, key: dg.AssetKey, partition: Partition, metadata: Mapping[str, Any]) -> None:
        """Add metadata to a partition's page, where it stays until the next materialisation."""
        self._log(dg.AssetObservation(key, partition=partition_key(partition), metadata=metadata))

    def is_annotated(self, key: dg.AssetKey, partition: Partition) -> bool:
        last = self._last_event(key, partition)
        since = dg.AssetRecordsFilter(
            key, asset_partitions=["/".join(partition)], after_storage_id=last.storage_id if last else None
        )
        return bool(self._instance.fetch_observations(since, limit=1).records)

    def _provenance(self, spec: dg.AssetSpec) -> dict[str, str]:
        """Return the tags that point to each input's newest event, by which Dagster tells what is unsynced."""
        tags = {"dagster/code_version": spec.code_version or "none"}
        for key in (dep.asset_key for dep in spec.deps):
            if key not in self._newest:
                self._newest[key] = self._last_event(key)
            event, name = self._newest[key], key.to_user_string()
            tags[f"dagster/input_data_version/{name}"] = _tags(event).get(_DATA_VERSION, _NEVER)
            tags[f"dagster/input_event_pointer/{name}"] = str(event.storage_id) if event else _NEVER
        return tags

    def materialized(
        self,
        spec: dg.AssetSpec,
        partition: Partition,
        version: str,
        fingerprint: str,
        metadata: Mapping[str, Any],
    ) -> None:
        tags = {
            _DATA_VERSION: version,
            "dagster/data_version_is_user_provided": "true",
            FINGERPRINT: fingerprint,
        }
        self._log(
            dg.AssetMaterialization(
                spec.key,
                partition=partition_key(partition),
                metadata=metadata,
                tags=tags | self._provenance(spec),
            )
        )
        self._newest.pop(spec.key, None)

    def checked(
        self, check: dg.AssetCheckKey, faults: Mapping[Partition, Sequence[str]], *, is_error: bool = False
    ) -> None:
        """Log a check's result for each partition. Unless `is_error`, a fault is only a warning."""
        for partition, found in faults.items():
            last = self._last_event(check.asset_key, partition) if partition.season else None
            self._log(
                dg.AssetCheckEvaluation(
                    check.asset_key,
                    check.name,
                    passed=not found,
                    target_materialization_data=last
                    and Target(storage_id=last.storage_id, run_id=last.run_id, timestamp=last.timestamp),
                    partition=partition_key(partition),
                    severity=dg.AssetCheckSeverity.ERROR if is_error else dg.AssetCheckSeverity.WARN,
                    metadata={"faults": len(found), "first_faults": "\n".join(found[:20])},
                )
            )
