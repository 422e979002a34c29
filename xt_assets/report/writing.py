"""Writing the parts of the site whose rows have changed, and keeping the rest."""

import json
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from xt_assets.questions.database import Database
from xt_assets.report import data  # noqa: F401  # Declares the parts.
from xt_assets.report.folder import Folder
from xt_assets.report.frame import SiteFrame
from xt_assets.report.packing import as_json
from xt_assets.report.parts import PARTS, Data, PartScope, Span, Write, scopes
from xt_assets.report.reading import Digests, connection_for_thread
from xt_resources.code_version import digest
from xt_resources.threads import on_every_core


@dataclass(frozen=True)
class Writer:
    database: Database
    folder: Folder
    frame: SiteFrame
    digests: Digests
    code: str
    answers: dict[Hashable, Any] = field(default_factory=dict)

    def write(self, held: Sequence[Mapping[str, Any]], before: Mapping[str, Any]) -> dict[str, Any]:
        """Return, for each part and scope, the `digest` of its inputs, its `files` and its data's `keys`."""
        work = {
            f"{write.__module__}.{write.__name__} {scope}": (write, span, scope)
            for write, span, widen in PARTS
            for scope in (widen(self.database, each) for each in scopes(span, held))
        }
        written = on_every_core(lambda name: self._part(*work[name], before.get(name)), work)
        return dict(zip(work, written, strict=True))

    def _part(
        self, write: Write, span: Span, scope: PartScope, before: Mapping[str, Any] | None
    ) -> Mapping[str, Any]:
        inputs = self.digests.of(span, scope)
        wanted = digest(self.code, self.frame.digest, inputs)
        if inputs and before and before["digest"] == wanted and self.folder.keep(before["files"]):
            return before
        with connection_for_thread(self.database, self.answers) as database:
            keys, pages = {}, []
            for each in write(database, scope):
                if isinstance(each, Data):
                    script = f"xt.receive({json.dumps(each.key)},{as_json(each.value)});\n"
                    keys[each.key] = self.folder.add_file(f"{each.key}.js", script)
                else:
                    page = self.frame.one_of_many(each.template, each.title, as_json(each.value))
                    self.folder.add_page(each.name, page)
                    pages.append(each.name)
        files = {name: self.folder.files[name] for name in (*keys.values(), *pages)}
        return {"digest": wanted, "keys": keys, "files": files}
