"""The report's folder, changed so that every page is whole at every moment.

Scripts, styles and data are named by their content and written before the pages that ask for them. Each page is
then replaced by a rename. It stays a plain folder, so it can be copied to a web host as it is. Its owner may
keep files there too, so a file is replaced or removed only if its own checksum shows that it is ours.
"""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import xxhash

from xt_resources.errors import XtError
from xt_resources.files import children, remove_unfinished, replace_file
from xt_resources.storage.seals import is_ours, sealed
from xt_resources.text import slug

_RECORD = ".written.json"


def match_page(match_id: int) -> str:
    return f"match-{match_id}.html"


def _is_our_file(path: Path) -> bool:
    named = re.fullmatch(r".+-([0-9a-f]{16})", path.stem)
    return bool(named and path.is_file() and named[1] == xxhash.xxh3_64_hexdigest(path.read_bytes()))


@dataclass
class Folder:
    root: Path
    files: set[str] = field(default_factory=set)
    in_the_way: list[Path] = field(default_factory=list)

    def record(self) -> dict[str, Any]:
        """What the last finished report was made from, and the files that it is made of."""
        try:
            return dict(json.loads((self.root / _RECORD).read_bytes()))
        except (OSError, ValueError):
            return {}

    def matches(self) -> list[int]:
        """Those with a page. The pages are the only record, so deleting one removes it for good."""
        names = (re.fullmatch(r"match-(\d{1,18})\.html", file.name) for file in children(self.root))
        return [int(name[1]) for name in names if name and is_ours(self.root / name[0])]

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
        path = self.root / name
        if path.exists() and not is_ours(path):
            self.in_the_way.append(path)
            return
        replace_file(path, sealed(html.replace("\r\n", "\n").encode()), durable=False)
        self.files.add(name)

    def finish(self, stamp: str | None) -> None:
        """The previous report's files stay for one more turn, for a page that is still open."""
        if self.in_the_way:
            raise XtError(
                f"The report leaves {', '.join(map(str, self.in_the_way))} alone, as someone else has written "
                "there. Move that away, and run xt report."
            )
        keep = self.files | set(self.record().get("files", ()))
        replace_file(self.root / _RECORD, json.dumps({"stamp": stamp, "files": sorted(self.files)}).encode())
        for file in self.root.glob("files/*"):
            if f"files/{file.name}" not in keep and _is_our_file(file):
                file.unlink()
        remove_unfinished(self.root)
