"""`xt.duckdb` is a link to the newest file under `published/`.

A client keeps the file that it opened, and whatever it writes goes beside that file, so it can neither block a
build nor spoil the next database.
"""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from hashlib import file_digest
from pathlib import Path
from typing import Any

import duckdb
import xxhash

from xt_resources.sql import OFFLINE
from xt_resources.storage.files import children, replace_file
from xt_resources.storage.home import Home

# DuckDB names a database after its file, so every version has the same name.
FILE = "xt.duckdb"
# Clients such as DBeaver and R lag behind DuckDB. A file keeps the format that it was created with.
FORMAT = "v1.2.0"
_RECORD = "contents.json"
_OBJECTS = """
    select schema_name || '.' || table_name from duckdb_tables()
    union all select schema_name || '.' || view_name from duckdb_views() where not internal
    union all select schema_name || '.' || function_name from duckdb_functions() where database_name = 'xt'
"""


def _digest(file: Path) -> str:
    with file.open("rb") as content:
        return file_digest(content, xxhash.xxh3_128).hexdigest()


def _objects(file: Path) -> list[str]:
    with duckdb.connect(file, read_only=True, config=OFFLINE) as connection:
        return sorted(name for (name,) in connection.execute(_OBJECTS).fetchall())


def _record(folder: Path) -> dict[str, Any]:
    try:
        return dict(json.loads((folder / _RECORD).read_bytes()))
    except (OSError, ValueError):
        return {}


def _is_as_published(file: Path, record: dict[str, Any]) -> bool:
    return record.get("format") == FORMAT and record.get("digest") == _digest(file)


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

    def current(self) -> Path | None:
        """The folder of the version that the link points to."""
        link = self.home.database
        return self.folder / link.readlink().parent.name if link.is_symlink() and link.exists() else None

    def contents(self) -> dict[str, Any]:
        """What the current version was made from. Nothing if it is missing, damaged, or has been written to."""
        folder = self.current()
        if folder is None or (folder / f"{FILE}.wal").exists() or not (folder / FILE).exists():
            return {}
        record = _record(folder)
        return dict(record["contents"]) if _is_as_published(folder / FILE, record) else {}

    def copy_current(self, draft: Path, layout: str) -> dict[str, Any]:
        """Start a draft from the current version, if that has this layout and is as it was published.

        Returns what the copy holds: nothing, if none was made.
        """
        folder = self.current()
        record = _record(folder) if folder else {}
        if folder and record.get("contents", {}).get("layout") == layout and (folder / FILE).exists():
            copy = shutil.copyfile(folder / FILE, draft / "copy")
            if _is_as_published(copy, record):
                copy.replace(draft / FILE)
                return dict(record["contents"])
        return {}

    @contextmanager
    def draft(self, contents: dict[str, Any]) -> Iterator[Path]:
        """A folder with an empty `xt.duckdb` to fill. It is published if the block ends without an error."""
        for abandoned in self.folder.glob(".draft*"):
            shutil.rmtree(abandoned, ignore_errors=True)
        version = self.folder / _stamp()
        # Never the same name twice: a killed build's dbt may still be writing to its draft.
        draft = self.folder / f".draft-{version.name}"
        (draft / "version").mkdir(parents=True)
        try:
            duckdb.connect(draft / FILE, config=OFFLINE | {"storage_compatibility_version": FORMAT}).close()
            yield draft
            with duckdb.connect(draft / FILE, config=OFFLINE) as connection:
                connection.execute("checkpoint")
            with (draft / FILE).open("rb") as file:
                os.fsync(file.fileno())
            objects = _objects(draft / FILE)
            record = {
                "format": FORMAT,
                "digest": _digest(draft / FILE),
                "objects": objects,
                "contents": contents,
            }
            (draft / FILE).rename(draft / "version" / FILE)
            replace_file(draft / "version" / _RECORD, json.dumps(record).encode())
            (draft / "version").rename(version)
            self._set_aside_plain_file(objects)
            (draft / "link").symlink_to(version.relative_to(self.home.root) / FILE)
            (draft / "link").replace(self.home.database)
        finally:
            shutil.rmtree(draft, ignore_errors=True)

    def _set_aside_plain_file(self, objects: list[str]) -> None:
        """Copying a home can turn the link into a file, which may since have gained a user's tables."""
        plain = self.home.database
        if plain.is_file() and not plain.is_symlink():
            folder = self.folder / f"{_stamp()}-copied"
            replace_file(folder / _RECORD, json.dumps({"objects": objects}).encode())
            os.link(plain, folder / FILE)
            if (log := plain.with_name(f"{FILE}.wal")).exists():
                log.rename(folder / log.name)

    def retire_old(self) -> list[str]:
        """Delete the old versions, but for those in use and those with a user's tables. Says what it left."""
        messages = []
        for folder in children(self.folder) if self.current() else ():
            if folder == self.current() or not isinstance(folder, Path) or not folder.is_dir():
                continue
            try:
                own = sorted(set(_objects(folder / FILE)) - set(_record(folder).get("objects", ())))
            except duckdb.Error as error:
                if "Could not set lock" in str(error):
                    messages.append(
                        f"Another program has the previous database open for writing. Reconnect it to see new "
                        f"data; any tables made there stay in {folder / FILE}"
                    )
                    continue
                own = ["whatever this damaged file holds"] if (folder / FILE).exists() else []
            if own:
                self.saved.mkdir(exist_ok=True)
                folder.rename(self.saved / folder.name)
                names = ", ".join(name.removeprefix("main.") for name in own)
                messages.append(
                    f"The old database is saved with your own tables ({names}): {self.saved / folder.name / FILE}"
                )
            else:
                shutil.rmtree(folder)
        return messages
