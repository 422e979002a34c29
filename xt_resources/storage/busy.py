"""Telling a database that another program is writing to from one that is damaged."""

from pathlib import Path

from xt_resources.files import is_locked


def is_busy(database: Path, error: Exception) -> bool:
    """Tell whether DuckDB failed to open a file because of a writer. Windows says so in the user's language."""
    return "Could not set lock" in str(error) or is_locked(database)
