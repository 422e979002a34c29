"""Running `.sql` files over frames, in a DuckDB that keeps nothing from one use to the next."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, Any

import duckdb

from xt_resources.quiet import hide_progress_bar
from xt_resources.threads import AT_ONCE

if TYPE_CHECKING:
    import polars as pl

# Nothing here needs an extension, so none is ever downloaded.
OFFLINE: dict[str, Any] = {"autoinstall_known_extensions": False}
# Or DuckDB would keep what its largest query took.
_GIVES_MEMORY_BACK = {
    "allocator_background_threads": True,
    "allocator_flush_threshold": "1MB",
    "allocator_bulk_deallocation_flush_threshold": "1MB",
}
# Left alone, DuckDB keeps all that it has read or written of a file in memory. dbt's profile has the same bounds.
BOUNDED: dict[str, Any] = {"memory_limit": "640MB", "threads": AT_ONCE}
_CONNECTING = Lock()


@cache
def _database() -> duckdb.DuckDBPyConnection:
    """Starting one takes longer than most queries do, so a process has just the one."""
    database = duckdb.connect(config=OFFLINE | _GIVES_MEMORY_BACK | {"temp_directory": ""})
    # DuckDB would turn a long `in (...)` into a join, after which a window holds every row in memory.
    database.execute("set disabled_optimizers = 'in_clause'")
    # Both keep text as string views, so none is copied on the way in or out.
    return database.execute("set arrow_output_version = '1.5'; set produce_arrow_string_view = true")


def connect(**frames: Any) -> duckdb.DuckDBPyConnection:
    """A connection in which each Polars or Arrow frame is a view. Whatever else it creates must be `temp`."""
    import polars as pl  # Here, so that `xt sql` can have the bounds without it.

    with _CONNECTING:
        connection = _database().cursor()
    hide_progress_bar(connection)
    for name, frame in frames.items():
        is_polars = isinstance(frame, pl.DataFrame)
        connection.register(
            name, frame.to_arrow(compat_level=pl.CompatLevel.newest()) if is_polars else frame
        )
    return connection


def query(file: Path, parameters: Mapping[str, Any] | None = None, /, **frames: Any) -> "pl.DataFrame":
    """The result of the file's last statement, which alone may use the `$named` parameters."""
    with connect(**frames) as connection:
        return connection.sql(file.read_text(encoding="utf-8"), params=parameters).pl()
