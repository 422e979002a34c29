"""Keeping DuckDB from drawing on the user's screen."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import duckdb


def hide_progress_bar(connection: "duckdb.DuckDBPyConnection") -> None:
    # In Jupyter without ipywidgets the bar is off, and DuckDB refuses even to switch it off.
    if connection.execute("select current_setting('enable_progress_bar')").fetchall() == [(True,)]:
        connection.execute("set enable_progress_bar = false")
