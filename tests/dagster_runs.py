"""Launching runs as the Dagster UI does, and asking Dagster what it knows."""

import dagster as dg
from dagster._core.definitions.data_version import CachingStaleStatusResolver, StaleStatus
from dagster._core.loader import LoadingContextForTest

from xt_assets.orchestration.history.instance import open_instance
from xt_assets.orchestration.history.partitions import NAME, every_partition, update_partitions
from xt_assets.orchestration.ui.code_location import build_definitions
from xt_resources.storage.home import Home

QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


def materialize(home, *names, partition=None, job="Build", **building):
    """Some assets, in one partition or in all. Gives the events of the run, as they were stored."""
    definitions = build_definitions(Home(home))
    with open_instance(Home(home)) as instance:
        update_partitions(instance, Home(home))
        result = definitions.resolve_job_def(job).execute_in_process(
            QUIET | {"resources": {"building": {"config": building}}},
            instance,
            asset_selection=[dg.AssetKey(name) for name in names] or None,
            tags={"dagster/partition": partition} if partition else every_partition(instance),
            raise_on_error=False,
        )
        return [entry.dagster_event for entry in instance.all_logs(result.run_id) if entry.dagster_event]


def materialized(run):
    """Each materialisation's metadata, by asset and partition."""
    events = (event.materialization for event in run if event.is_step_materialization)
    return {(event.asset_key.path[0], event.partition): event.metadata for event in events}


def checked(run):
    found = (event.event_specific_data for event in run)
    return {
        (each.check_name, each.partition): each.passed
        for each in found
        if isinstance(each, dg.AssetCheckEvaluation)
    }


def failure(run):
    (event,) = (event for event in run if event.is_step_failure)
    return event.step_failure_data.user_failure_data.description


def watch(home, instance, cursor=None):
    """One tick of the sensor that observes the home."""
    sensor = build_definitions(Home(home)).resolve_sensor_def("watch_home")
    with dg.build_sensor_context(instance=instance, cursor=cursor) as context:
        return sensor.evaluate_tick(context).cursor


def not_in_sync(home, instance, among):
    """Those assets and partitions that the UI shows as missing or unsynced, by the class that it asks."""
    graph = build_definitions(Home(home)).resolve_asset_graph()
    resolver = CachingStaleStatusResolver(instance, graph, LoadingContextForTest(instance))
    assert {key for _, key in among} <= {None, *instance.get_dynamic_partitions(NAME)}
    return {
        each for each in among if resolver.get_status(dg.AssetKey(each[0]), each[1]) is not StaleStatus.FRESH
    }
