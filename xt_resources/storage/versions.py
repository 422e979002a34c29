"""`xt.duckdb` is a link to the newest file under `published/`.

A client keeps the file that it opened, and whatever it writes goes beside that file, so it can neither block a
build nor spoil the next database. On a disk without links `xt.duckdb` is a copy of that file, and there a client
that has it open for writing does hold up publishing. On Windows it is always a copy, and any client holds it up.
"""

import json
import shutil
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import duckdb

from xt_resources.errors import FileInUse, XtError
from xt_resources.files import (
    DRAFTS,
    checksum,
    delete,
    discard,
    draft_beside,
    flush,
    is_locked,
    move,
    replace_file,
)
from xt_resources.sql import OFFLINE
from xt_resources.storage.busy import is_busy
from xt_resources.storage.home import Home
from xt_resources.storage.remembering import Remembered
from xt_resources.system import try_to_link

# DuckDB names a database after its file, so every version has the same name.
FILE = "xt.duckdb"
# Clients such as DBeaver and R lag behind DuckDB. A file keeps the format that it was created with.
FORMAT = "v1.2.0"
VERSION = f"{'[0-9]' * 8}T{'[0-9]' * 12}"  # The name of a version's folder, as a glob.
_LOG = f"{FILE}.wal"
_RECORD = "contents.json"
_OBJECTS = """
    select schema_name || '.' || table_name from duckdb_tables()
    union all select schema_name || '.' || view_name from duckdb_views() where not internal
    union all select schema_name || '.' || function_name from duckdb_functions() where database_name = 'xt'
"""


_checksum = Remembered(checksum)


def _digest(file: Path) -> str:
    """Return the file's checksum, or nothing while a writer keeps us from reading it."""
    return "" if is_locked(file) else _checksum(file)


def _objects_in(connection: duckdb.DuckDBPyConnection) -> list[str]:
    return sorted(name for (name,) in connection.execute(_OBJECTS).fetchall())


def _objects(file: Path) -> list[str]:
    with duckdb.connect(file, read_only=True, config=OFFLINE) as connection:
        return _objects_in(connection)


def _record(folder: Path) -> dict[str, Any]:
    try:
        return dict(json.loads((folder / _RECORD).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def _is_as_published(file: Path, record: dict[str, Any]) -> bool:
    return record.get("format") == FORMAT and record.get("digest") == _digest(file)


def _was_written_to(folder: Path) -> bool:
    """Tell whether a version differs from what was published. Merely opening it for writing changes no byte."""
    log, file = folder / _LOG, folder / FILE
    has_log = log.exists() and log.stat().st_size > 0
    return file.exists() and (has_log or _record(folder).get("digest") != _digest(file))


def _descends(objects: Iterable[str], published: Sequence[str]) -> bool:
    """Whether a database began as one that we published. Anyone's may have a table called `matches`."""
    return 2 * len(set(objects) & set(published)) > len(published)


def _move_database(source: Path, target: Path) -> None:
    target.mkdir(parents=True, exist_ok=True)
    with ExitStack() as undo:  # A log that is parted from its database is lost.
        for name in (_LOG, FILE):
            if (source / name).exists():
                move(source / name, target / name)
                undo.callback(move, target / name, source / name)
        undo.pop_all()


def empty_draft(draft: Path) -> None:
    """Put an empty database in a draft's folder, in place of any that is there."""
    delete(draft / FILE)
    duckdb.connect(draft / FILE, config=OFFLINE | {"storage_compatibility_version": FORMAT}).close()


def _stamp() -> str:
    return datetime.now(UTC).strftime("%Y%m%dT%H%M%S%f")


@dataclass(frozen=True)
class Versions:
    home: Home

    @property
    def folder(self) -> Path:
        return self.home.root / "published"

    @property
    def saved(self) -> Path:
        return self.home.root / "saved"

    def saved_databases(self) -> list[Path]:
        return sorted(self.saved.glob(f"{VERSION}*/{FILE}"))

    def _versions(self) -> list[Path]:
        """Oldest first. Whatever else is under `published/` is not ours."""
        found = (*self.folder.glob(VERSION), *self.folder.glob(f"{VERSION}-copied"))
        return sorted(folder for folder in found if folder.is_dir() and not folder.is_symlink())

    def current(self) -> Path | None:
        """The folder of the version that `xt.duckdb` points to, or is an unchanged copy of."""
        database = self.home.database
        if not database.is_file():
            return None
        if database.is_symlink():
            version = self.folder / database.readlink().parent.name
            return version if (version / FILE).resolve() == database.resolve() else None
        if not (versions := self._versions()) or database.with_name(_LOG).exists():
            return None
        digest = _digest(database)
        return next((each for each in reversed(versions) if _record(each).get("digest") == digest), None)

    def contents(self) -> dict[str, Any]:
        """What the current version was made from. Nothing if it is missing, damaged, or has been written to."""
        folder = self.current()
        if folder is None or (folder / _LOG).exists() or not (folder / FILE).exists():
            return {}
        record = _record(folder)
        return dict(record["contents"]) if _is_as_published(folder / FILE, record) else {}

    def holds(self, contents: dict[str, Any]) -> bool:
        """As `contents() == contents`, but reads the whole database only if its record agrees."""
        folder = self.current()
        return folder is not None and _record(folder).get("contents") == contents == self.contents()

    def copy_current(self, draft: Path, layout: str) -> dict[str, Any]:
        """Start a draft from the current version, if that has this layout and is as it was published.

        Returns what the copy holds: nothing, if none was made.
        """
        folder = self.current()
        record = _record(folder) if folder else {}
        has_layout = record.get("contents", {}).get("layout") == layout
        if folder and has_layout and (folder / FILE).exists() and not is_locked(folder / FILE):
            copy = draft / "copy"
            try:
                if _is_as_published(shutil.copyfile(folder / FILE, copy), record):
                    move(copy, draft / FILE)
                    return dict(record["contents"])
            finally:
                discard(copy)
        return {}

    def remove_drafts(self) -> None:
        """Those that killed builds left. Only the build whose turn it is may call this."""
        for abandoned in self.folder.glob(f".draft-{VERSION}"):
            shutil.rmtree(abandoned, ignore_errors=True)

    @contextmanager
    def draft(self) -> Iterator[Path]:
        """A folder with an empty `xt.duckdb` to fill and `publish`. It is removed at the end of the block."""
        self.remove_drafts()
        draft = self.folder / f".draft-{_stamp()}"
        (draft / "version").mkdir(parents=True)
        try:
            empty_draft(draft)
            yield draft
        finally:
            shutil.rmtree(draft, ignore_errors=True)

    def publish(self, draft: Path, contents: dict[str, Any]) -> None:
        for abandoned in self.home.root.glob(DRAFTS):
            discard(abandoned)
        with duckdb.connect(draft / FILE, config=OFFLINE) as connection:
            connection.execute("checkpoint")
            objects = _objects_in(connection)
        file = draft / "version" / FILE
        move(draft / FILE, file)
        with ThreadPoolExecutor(1) as thread:
            flushed = thread.submit(flush, file)
            record = {"format": FORMAT, "digest": _digest(file), "objects": objects, "contents": contents}
            flushed.result()
        replace_file(file.with_name(_RECORD), json.dumps(record).encode())
        self._switch(file.parent, self.folder / _stamp(), objects)

    def _switch(self, finished: Path, version: Path, objects: list[str]) -> None:
        new = draft_beside(self.home.database)
        try:
            if not try_to_link(new, version.relative_to(self.home.root) / FILE):
                flush(shutil.copyfile(finished / FILE, new))
            self._make_way(objects)
            move(finished, version)
            try:
                move(new, self.home.database)
            except FileInUse:
                move(version, finished)  # Or each refused build would leave a whole database behind.
                raise
        finally:
            discard(new)

    def _make_way(self, objects: list[str]) -> None:
        """Refuses if `xt.duckdb` is someone else's. A copy of ours may have gained tables, and is set aside."""
        database = self.home.database
        not_ours = XtError(
            f"{database} is damaged or is not one that xt published, so it is left alone. "
            "Move it away, and run xt build again."
        )
        if database.is_symlink():
            if not database.readlink().match(f"published/{VERSION}/{FILE}"):
                raise not_ours
            return
        if not database.exists():
            if database.with_name(_LOG).exists():  # DuckDB would play it onto the new file.
                _move_database(self.home.root, self.saved / _stamp())
            return
        is_unchanged = self.current() is not None
        try:
            found = _objects(database)
        except duckdb.Error as error:
            busy = f"Another program has {database} open for writing. Close it, and run xt build again."
            raise (XtError(busy) if is_busy(database, error) else not_ours) from error
        if is_unchanged:
            return
        known = (*(_record(each).get("objects", []) for each in reversed(self._versions())), objects)
        if not (published := next((each for each in known if _descends(found, each)), None)):
            raise not_ours
        aside = self.folder / f"{_stamp()}-copied"
        replace_file(aside / _RECORD, json.dumps({"objects": published}).encode())
        _move_database(self.home.root, aside)

    def retire_old(self) -> list[str]:
        """Delete the old versions, but for those in use and those that a user changed. Say what is left."""
        current = self.current()
        old = [folder for folder in self._versions() if current and folder != current]
        return [message for folder in old if (message := self._retire(folder))]

    def retire_all(self) -> list[str]:
        """Do as `retire_old` does with every version, for a home that no longer has a database."""
        return [message for folder in self._versions() if (message := self._retire(folder))]

    def _retire(self, folder: Path) -> str | None:
        published = _record(folder).get("objects", [])
        try:
            found = _objects(folder / FILE)
            own = sorted(set(found) - set(published)) if _descends(found, published) else found
        except duckdb.Error as error:
            if is_busy(folder / FILE, error):
                return (
                    f"Another program has the previous database open for writing. Reconnect it to see new "
                    f"data; any tables made there stay in {folder / FILE}"
                )
            own = ["whatever this damaged file holds"] if (folder / FILE).exists() else []
        is_saved = bool(own) or _was_written_to(folder)
        try:
            if is_saved:
                _move_database(folder, self.saved / folder.name)
            for name in (_LOG, FILE, _RECORD):
                delete(folder / name)
        except FileInUse:
            return f"An old database is still open, so a later build will clear it away: {folder / FILE}"
        with suppress(OSError):  # It stays if someone has put a file in it.
            folder.rmdir()
        names = ", ".join(name.removeprefix("main.") for name in own)
        saved = self.saved / folder.name / FILE
        what = f"your own tables ({names})" if own else "your changes to it"
        return f"The old database is saved with {what}: {saved}" if is_saved else None
