"""What the server that forks the tests' commands does once, so that no command has to do it again."""

import gc
import inspect
import re
from importlib import import_module
from pathlib import Path

gc.disable()
for module in (
    "dagster._core.storage.event_log",
    "dagster._core.storage.runs",
    "dagster._core.storage.schedules",
    "dbt.cli.main",
    "dbt.adapters.duckdb",
    "dbt.task.build",
    "matplotlib.figure",
    "pyarrow.parquet",
    "scipy.optimize",
    "scipy.stats",
    "typer",
    "xgboost",
    "xt_assets.orchestration.history.instance",
    "xt_assets.orchestration.launch",
    "xt_assets.orchestration.ui.code_location",
    "xt_assets.report.pages",
):
    import_module(module)

graph = import_module("xt_assets.orchestration.state.graph")
for step in graph.all_steps():
    graph.step_version(step)
# dbt asks which module each of its callers is in, and the first answer takes a look at every module's file.
inspect.getmodule(compile("", "nowhere", "exec"), __file__ + "?")

threads = [name.read_text() for name in Path("/proc/self/task").glob("*/comm")]
if any(re.match(r"(polars|rayon)-\d", name) for name in threads):
    raise RuntimeError(
        "A module computes with Polars as it is imported, so a fork of this process would hang."
    )
gc.freeze()
gc.enable()
