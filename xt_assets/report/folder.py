"""The report's folder, changed so that every page is whole at every moment.

Scripts, styles and data are named by their content and written before the pages that ask for them. Each page is
then replaced by a rename. It stays a plain folder, so it can be copied to a web host as it is. Its owner may
keep files there too, so a file is replaced or removed only if its own checksum shows that it is ours.
"""

import json
import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import xxhash

from xt_resources.errors import XtError
from xt_resources.files import delete, remove_unfinished, replace_file
from xt_resources.storage.seals import is_ours, sealed
from xt_resources.text import slug

_RECORD = ".written.json"


def match_page(match_id: int | str) -> str:
    return f"match-{match_id}.html"


def _is_our_file(path: Path) -> bool:
    named = re.fullmatch(r".+-([0-9a-f]{16})", path.stem)
    return bool(named and path.is_file() and named[1] == xxhash.xxh3_64_hexdigest(path.read_bytes()))


@dataclass
class Folder:
    root: Path
    # Each file of this report, with its size and time, which tell cheaply that nothing has touched it.
    files: dict[str, str] = field(default_factory=dict)
    in_the_way: list[Path] = field(default_factory=list)

    def record(self) -> dict[str, Any]:
        """Read what the last finished report was made from, and the files that it is made of."""
        try:
            return dict(json.loads((self.root / _RECORD).read_bytes()))
        except (OSError, ValueError):
            return {}

    def _mark(self, name: str) -> str:
        try:
            found = (self.root / name).stat()
        except OSError:
            return ""
        return f"{found.st_size} {found.st_mtime_ns}"

    def keep(self, files: Mapping[str, str]) -> bool:
        """Take files of the last report into this one if all are as they were left, and return whether they are."""
        if any(self._mark(name) != mark for name, mark in files.items()):
            return False
        self.files.update(files)
        return True

    def add_file(self, name: str, text: str) -> str:
        """Write a file that is named by its content, and return the address by which pages ask for it."""
        content = text.encode()
        stem, suffix = name.rsplit(".", 1)
        address = f"files/{slug(stem)}-{xxhash.xxh3_64_hexdigest(content)}.{suffix}"
        path = self.root / address
        if not path.is_file() or path.read_bytes() != content:
            replace_file(path, content, durable=False)
        self.files[address] = self._mark(address)
        return address

    def add_page(self, name: str, text: str) -> None:
        """Write a file whose name stays the same, unless it already has this text."""
        path, content = self.root / name, sealed(text.replace("\r\n", "\n").encode())
        if not path.is_file() or path.read_bytes() != content:
            if path.exists() and not is_ours(path):
                self.in_the_way.append(path)
            else:
                replace_file(path, content, durable=False)
        self.files[name] = self._mark(name)

    def finish(self, stamp: str | None, parts: Mapping[str, Any], matches: Collection[str] = ()) -> None:
        """Record this report, which shows `matches`, and delete older files.

        The previous report's data stays for a page that is still open, unless one of its matches has gone.
        """
        previous = self.record()
        keeps_previous = "matches" in previous and set(previous["matches"]) <= set(matches)
        self._remove_all_but({*self.files, *(previous["files"] if keeps_previous else ())})
        if self.in_the_way:
            raise XtError(
                f"The report leaves {', '.join(map(str, sorted(self.in_the_way)))} alone, as someone else has "
                "written there. Move that away, and run xt report."
            )
        record = {"stamp": stamp, "files": sorted(self.files), "parts": parts, "matches": sorted(matches)}
        replace_file(self.root / _RECORD, json.dumps(record).encode())

    def remove(self) -> None:
        """Delete the whole report, and leave any files of its owner's."""
        for name in self.record().get("files", ()):
            if is_ours(page := self.root / Path(name).name):
                delete(page)
        self._remove_all_but(set())
        delete(self.root / _RECORD)

    def _remove_all_but(self, keep: set[str]) -> None:
        for file in self.root.glob("files/*"):
            if f"files/{file.name}" not in keep and _is_our_file(file):
                delete(file)
        for page in self.root.glob(match_page("*")):
            # The pattern spares a copy that its owner has named.
            is_gone = page.name not in self.files and re.fullmatch(match_page(r"([a-z]+-)?\d+"), page.name)
            if is_gone and is_ours(page):
                delete(page)
        remove_unfinished(self.root)
