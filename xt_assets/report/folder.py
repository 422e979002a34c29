"""The report's folder, changed so that every page is whole at every moment.

Scripts, styles and data are named by their content and written before the pages that ask for them. Each page is
then replaced by a rename. It stays a plain folder, so it can be copied to a web host as it is.
"""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import xxhash

from xt_resources.storage.files import UNFINISHED, children, replace_file
from xt_resources.text import slug

_RECORD = ".written.json"


def match_page(match_id: int) -> str:
    return f"match-{match_id}.html"


@dataclass
class Folder:
    root: Path
    files: set[str] = field(default_factory=set)

    def record(self) -> dict[str, Any]:
        """What the last finished report was made from, and the files that it is made of."""
        try:
            return dict(json.loads((self.root / _RECORD).read_bytes()))
        except (OSError, ValueError):
            return {}

    def matches(self) -> list[int]:
        """Those with a page. The pages are the only record, so deleting one removes it for good."""
        names = (re.fullmatch(r"match-(\d{1,18})\.html", file.name) for file in children(self.root))
        return [int(name[1]) for name in names if name]

    def add_file(self, name: str, text: str) -> str:
        """Returns the address by which pages ask for it."""
        content = text.encode()
        stem, suffix = name.rsplit(".", 1)
        address = f"files/{slug(stem)}-{xxhash.xxh3_64_hexdigest(content)}.{suffix}"
        path = self.root / address
        if not path.is_file() or path.read_bytes() != content:
            replace_file(path, content, durable=False)
        self.files.add(address)
        return address

    def add_page(self, name: str, html: str) -> None:
        replace_file(self.root / name, html.encode(), durable=False)
        self.files.add(name)

    def finish(self, stamp: str | None) -> None:
        """The previous report's files stay for one more turn, for a page that is still open."""
        keep = self.files | set(self.record().get("files", ()))
        replace_file(self.root / _RECORD, json.dumps({"stamp": stamp, "files": sorted(self.files)}).encode())
        unused = [file.name for file in children(self.root / "files") if f"files/{file.name}" not in keep]
        for file in (*(self.root / "files" / name for name in unused), *self.root.rglob(f".*{UNFINISHED}")):
            file.unlink()
