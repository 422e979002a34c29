"""The home's Dagster instance: its history of runs."""

import json
import re
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import dagster as dg
from filelock import FileLock
from sqlalchemy.exc import DBAPIError

from xt_assets.orchestration.history.event_log import (
    BuildInstance,
    ConsolidatedSqliteEventLogStorage,
    NoRoomForEvents,
    OpenEventLog,
    is_out_of_room,
)
from xt_assets.orchestration.history.runs import end_abandoned_runs
from xt_resources.errors import DISK_FULL, XtError
from xt_resources.files import DRAFTS, draft_beside, move, replace_file, scratch_folder
from xt_resources.settings.running import NEEDS_CLUSTER
from xt_resources.storage.cache import made_once
from xt_resources.storage.home import Home
from xt_resources.system import link_to_folder


def _event_log(folder: Path, kind: type = ConsolidatedSqliteEventLogStorage) -> dict[str, Any]:
    return {
        "event_log_storage": {
            "module": kind.__module__,
            "class": kind.__name__,
            "config": {"base_dir": str(folder / "history")},
        }
    }


def _configure(folder: Path, storage: dict[str, Any]) -> None:
    """Write `dagster.yaml` as JSON, which is valid YAML. It holds the home's path, so it is written every time."""
    config = {
        "telemetry": {"enabled": False},
        "nux": {"enabled": False},  # The sign-up dialog.
        # Capturing output would take the progress bars from the terminal.
        "compute_logs": {
            "module": "dagster._core.storage.noop_compute_log_manager",
            "class": "NoOpComputeLogManager",
        },
    }
    replace_file(folder / "dagster.yaml", json.dumps(config | storage, indent=2).encode(), durable=False)


@contextmanager
def _by_plain_path(folder: Path) -> Iterator[Path]:
    """Give a path to the folder without `[`, `?` or `%`, which Dagster would misread as a glob or a URL.

    Such a folder is reached through a temporary one, which links to what it holds.
    """
    for name in ("history", "schedules", "storage"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    if not re.search(r"[\[\]*?%#]", str(folder)):
        yield folder
        return
    with scratch_folder("xt-dagster-") as stand_in:
        for name in ("history", "schedules", "storage"):
            link_to_folder(Path(stand_in, name), folder / name)
        yield Path(stand_in)


def _make_empty_history(folder: Path) -> None:
    with _by_plain_path(folder) as path:
        _configure(path, _event_log(path))
        with dg.DagsterInstance.from_config(str(path)) as instance:
            _ = instance.run_storage, instance.event_log_storage, instance.schedule_storage


def _create(folder: Path) -> None:
    """Copy an empty instance beside its place and then rename it, since Dagster cannot open a half-made one."""
    for abandoned in folder.parent.glob(f".dagster/{DRAFTS}"):
        shutil.rmtree(abandoned, ignore_errors=True)
    draft = draft_beside(folder.parent / ".dagster" / folder.name)
    empty = made_once("history", dg.__version__, "history/runs.db", _make_empty_history)
    for file in filter(Path.is_file, empty.rglob("*")):
        replace_file(draft / file.relative_to(empty), file.read_bytes())
    move(draft, folder)
    draft.parent.rmdir()


@contextmanager
def dagster_home(home: Home) -> Iterator[Path]:
    """Prepare the folder that `DAGSTER_HOME` should name, and give its path."""
    if url := home.create().settings.cluster.postgres:
        if not find_spec("dagster_postgres"):
            raise XtError(f"Keeping runs in PostgreSQL {NEEDS_CLUSTER}")
        folder = home.root / "dagster-postgres"
        folder.mkdir(mode=0o700, exist_ok=True)  # The address may hold a password.
        url = re.sub(r"^postgres(ql)?://", "postgresql+psycopg2://", url)
        with _by_plain_path(folder) as path:
            _configure(path, {"storage": {"postgres": {"postgres_url": url}}})
            yield path
        return
    folder = home.root / "dagster"
    with FileLock(home.root / ".dagster.lock"):
        if not folder.exists():
            _create(folder)
    try:
        with _by_plain_path(folder) as path:
            _configure(path, _event_log(path))
            yield path
    except NoRoomForEvents as error:
        raise XtError(DISK_FULL) from error
    except (DBAPIError, sqlite3.DatabaseError, FileExistsError, NotADirectoryError) as error:
        if is_out_of_room(error):
            raise XtError(DISK_FULL) from error
        if "locked" in str(error):
            raise
        raise XtError(
            f"The history of runs in {folder} is damaged. Delete that folder: nothing else is lost with it."
        ) from error


@contextmanager
def open_instance(home: Home) -> Iterator[dg.DagsterInstance]:
    with dagster_home(home) as folder:
        # The UI keeps Dagster's own class for the same file, as it watches that file for new events.
        own = {"instance_class": {"module": BuildInstance.__module__, "class": BuildInstance.__name__}}
        overrides = {} if home.settings.cluster.postgres else _event_log(folder, OpenEventLog) | own
        with dg.DagsterInstance.local_temp(str(folder), overrides=overrides) as instance:
            if home.settings.cluster.postgres:
                # Stays connected, where Dagster would connect for every event.
                instance.optimize_for_webserver(statement_timeout=0, pool_recycle=3600, max_overflow=8)
            end_abandoned_runs(instance)
            yield instance
