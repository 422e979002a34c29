"""Dagster's SQLite event log, made quick enough for a build's thousand events."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any

import sqlalchemy
from dagster import DagsterInstance
from dagster._core.instance import InstanceRef
from dagster._core.storage.event_log import ConsolidatedSqliteEventLogStorage


def is_out_of_room(error: Exception) -> bool:
    """Tell whether the disk is full. SQLite reports an I/O error if it was its log's index that could not grow."""
    name = getattr(getattr(error, "orig", error), "sqlite_errorname", None)
    return name in ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE")


class NoRoomForEvents(BaseException):
    """Dagster would print an `Exception` at every event, and go on with a record that has gaps."""


@contextmanager
def _stopping_if_full() -> Iterator[None]:
    try:
        yield
    except sqlalchemy.exc.OperationalError as error:
        if is_out_of_room(error):
            raise NoRoomForEvents from error
        raise


class BuildInstance(DagsterInstance):
    """An event also changes the list of runs, which is another file in which the disk may fill."""

    # Dagster asks a class of instance for its own settings, and for the defaults of the rest.
    config_schema: Any = staticmethod(dict)
    config_defaults = staticmethod(InstanceRef.config_defaults)

    def handle_new_event(self, *arguments: Any, **options: Any) -> None:
        with _stopping_if_full():
            super().handle_new_event(*arguments, **options)


# Overriding a method that has gone would do nothing, and builds would slow down unnoticed.
for _name in ("_connect", "has_table", "_has_asset_key_col_on_connection"):
    if not hasattr(ConsolidatedSqliteEventLogStorage, _name):
        raise ImportError(
            f"This version of Dagster's event log has no {_name}. Install the one that xt asks for."
        )


class OpenEventLog(ConsolidatedSqliteEventLogStorage):
    """An event log that stays connected. Dagster's own connects and waits for the disk at every event."""

    @cached_property
    def _engine(self) -> sqlalchemy.Engine:
        engine = sqlalchemy.create_engine(f"sqlite:///{self.get_db_path()}", connect_args={"timeout": 60})
        # With a write-ahead log, this risks the last events in a power cut and never the file.
        sqlalchemy.event.listen(engine, "connect", lambda raw, _: raw.execute("pragma synchronous = normal"))
        return engine

    @contextmanager
    def _connect(self) -> Iterator[sqlalchemy.Connection]:
        with _stopping_if_full(), self._engine.begin() as connection:
            yield connection

    @cached_property
    def _schema(self) -> sqlalchemy.Inspector:
        """Return an inspector that remembers the schema, which Dagster asks for at every event."""
        return sqlalchemy.inspect(self._engine)

    def has_table(self, table_name: str) -> bool:
        return self._schema.has_table(table_name)

    def _has_asset_key_col_on_connection(self, conn: sqlalchemy.Connection, column_name: str) -> bool:
        return any(column["name"] == column_name for column in self._schema.get_columns("asset_keys"))

    def dispose(self) -> None:
        self._engine.dispose()
        super().dispose()
